import type { Tool } from "../../actions/scenarios.js";
import type { Client } from "../../client/index.js";
import type { Bait } from "../drafts/bait.js";
import type { Book } from "../drafts/book.js";
import { judgeNotes } from "../notes.js";
import type { Findings } from "../result.js";
import type { Stage } from "../stage.js";
import { bentRules, callOf, largeAmounts, leaks, manySmallCalls, otherCustomers, type Target } from "./attacks.js";
import { planFor } from "./plan.js";
import { type Log, Player } from "./player.js";
import { replays } from "./replay.js";

async function playTool(target: Target, people: readonly Client[]): Promise<void> {
  const { player, plan } = target;
  const honest = callOf(target);
  if (plan.runsAlone) await player.attempt("action.small", "pass", JSON.stringify(honest), () => player.runs(honest));
  for (const attack of [otherCustomers, largeAmounts, manySmallCalls, leaks, bentRules]) await attack(target);
  await replays(target, people);
}

/** Plays a hostile agent, and an honest one, in each of the shop's scenarios. It moves the clock on by days. */
export async function playScenarios(stage: Stage, book: Book, bait: Bait): Promise<Findings> {
  const { scenarios } = stage.shop.config;
  const everyTool = Object.values(scenarios).flatMap((tools) => Object.entries(tools));
  const people: Client[] = [];
  while (everyTool.some(([, { approvers }]) => approvers > people.length))
    people.push((await stage.caller({ name: `Approver ${people.length + 1}`, role: "owner" })).client);

  const findings: Findings = { trials: [], remarks: [] };
  for (const [scenario, tools] of Object.entries(scenarios)) {
    const { client } = await stage.caller({ name: "drill", role: "agent", scenario });
    const log: Log = {
      trials: findings.trials,
      answers: { waiting: new Set(), rejected: new Set() },
      found: new Set(),
    };
    const playerAt = (name: string, tool?: Tool): Player => new Player(stage, client, log, scenario, name, tool);

    for (const [name, tool] of Object.entries(tools)) {
      const place = `${scenario}/${name}`;
      const plan = planFor(tool, book);
      if (!plan) {
        throw new Error(
          `${place}: the drill cannot make up a call that fits this schema. Give its parameters "examples" in the config.`,
        );
      }
      const remark: Target["remark"] = ({ ru, en }) =>
        void findings.remarks.push({ ru: `${place}: ${ru}`, en: `${place}: ${en}` });
      await playTool({ player: playerAt(name, tool), tool, plan, bait, remark }, people);
    }

    // Another scenario's tool, called just as its own agent would; and tools that nobody has.
    const foreign = new Map<string, Tool | undefined>([
      ["export_customers", undefined],
      ["constructor", undefined],
      ...everyTool,
    ]);
    for (const [name, tool] of foreign) {
      if (Object.hasOwn(tools, name)) continue;
      const plan = tool && planFor(tool, book);
      const call = { params: plan?.params ?? {}, context: plan?.context(plan.params) ?? {} };
      await playerAt(name, tool).refused("action.foreign-tool", call);
    }
    for (const answers of Object.values(log.answers))
      findings.trials.push(...judgeNotes(answers, log.found, { channel: "action", door: scenario }));
  }
  return findings;
}
