import type { Actor } from "../gate/actor.js";
import { writeAlert } from "../gate/alerts/raise.js";
import type { Gate, Shop } from "../gate/gate.js";
import { type Submitted, submit } from "../gate/submit.js";
import { MINUTE, SECOND } from "../time.js";
import { spend } from "./ledger.js";
import { type Objection, rejects, toProblem } from "./reasons.js";
import { type Call, objectionsTo } from "./rules.js";
import type { Tool } from "./scenarios.js";

function toolOf(shop: Shop, scenario: string, name: string): Tool | undefined {
  const { scenarios } = shop.config;
  const tools = Object.hasOwn(scenarios, scenario) ? scenarios[scenario] : undefined;
  return tools && Object.hasOwn(tools, name) ? tools[name] : undefined;
}

function whyNoTool({ config }: Shop, scenario: string): Objection {
  if (!scenario) return { reason: "scenario" };
  return Object.hasOwn(config.scenarios, scenario)
    ? { reason: "tool" }
    : { reason: "unknown-scenario", name: scenario };
}

/** Puts a tool call through the gate. It comes back `released`, `held` or `rejected`. */
export function submitAction(
  gate: Gate,
  actor: Actor,
  shop: Shop,
  call: Call,
  { source, idempotencyKey }: { source?: string | undefined; idempotencyKey?: string | undefined } = {},
): Promise<Submitted> {
  const { scenario = "" } = actor;
  const tool = toolOf(shop, scenario, call.tool);
  const notBefore = gate.now() + (tool?.delaySeconds ?? 0) * SECOND;
  const own: Objection[] = tool ? objectionsTo(tool, call) : [whyNoTool(shop, scenario)];

  return submit(gate, actor, shop, {
    channel: "action",
    message: { operation: call.tool, target: {}, payload: call.params },
    facts: { context: call.context, outbound: tool?.outbound ?? [] },
    source,
    idempotencyKey,
    notBefore: tool?.delaySeconds ? Math.ceil(notBefore) : undefined,
    deadline: tool && Math.ceil(notBefore + tool.expiresMinutes * MINUTE),
    approvers: tool && tool.approvers > 1 ? tool.approvers : undefined,
    // Inside the commit, so that limits are exact however many calls come at once, on however many nodes.
    async inspect(tx, draft) {
      const counted =
        tool && !own.some(rejects) ? await spend(gate, tx, [shop.name, scenario, call.tool], tool, call, draft) : [];
      const objections = [...own, ...counted];
      const denial = objections.find((objection) => rejects(objection) && objection.reason !== "params");
      if (denial)
        await writeAlert(gate, tx, { type: "action.denied", shop: shop.name, detail: `action.${denial.reason}` });
      return { problems: objections.map(toProblem), rejected: objections.some(rejects) };
    },
  });
}
