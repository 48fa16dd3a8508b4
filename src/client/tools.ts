import type { ActionRequest, Draft } from "../api/drafts.js";
import type { Client } from "./client.js";
import { ApiError } from "./transport.js";

/** `message` is for the model. It reveals no rule, so a hostile customer learns nothing to try next. */
export type ToolAnswer<Result> =
  { status: "done"; id: string; result: Result } | { status: "waiting" | "rejected"; id: string; message: string };

export interface CallOptions extends Pick<ActionRequest, "promptedBy" | "hops" | "source"> {
  /** Give the same one, such as the id of the model's tool call, if you may repeat the call yourself. */
  idempotencyKey?: string;
}

export interface GatedTool<Params, Context, Result> {
  /** `params` come from the model; `context` from the application's authenticated state. */
  (params: Params, context: Context, options?: CallOptions): Promise<ToolAnswer<Result>>;
  /** Runs the calls that a person has approved, or whose delay has passed, since they were made. Call it on a timer. */
  runReleased(): Promise<{ id: string; params: Params; context: Context; result: Result }[]>;
}

const WAITING = "A colleague will review this request. It has not been carried out yet; do not repeat it.";
const REJECTED = "This request cannot be carried out.";

const SUBMIT_TRIES = 4;
const PAUSE_MS = 250;

/** The key makes a repeat safe: a call whose answer was lost is returned, not made again. */
async function submitOnce(client: Client, request: ActionRequest, idempotencyKey: string): Promise<Draft> {
  for (let tries = 1; ; tries++) {
    try {
      return await client.submitAction(request, { idempotencyKey });
    } catch (error) {
      if (tries === SUBMIT_TRIES || (error instanceof ApiError && error.status < 500)) throw error;
      await new Promise((resolve) => setTimeout(resolve, tries * PAUSE_MS));
    }
  }
}

/** Turns a tool into one that runs only what the service releases, with exactly the released parameters, once. */
export function gateTool<Params extends object, Context extends object, Result>(
  client: Client,
  tool: string,
  run: (params: Params, context: Context) => Result | Promise<Result>,
): GatedTool<Params, Context, Result> {
  async function claimAndRun({
    id,
  }: Draft): Promise<{ id: string; params: Params; context: Context; result: Result } | undefined> {
    // Someone else has it, it is frozen, delayed or held again, or the service is away.
    const claimed = await client.claim(id).catch(() => undefined);
    if (!claimed) return undefined;
    const [params, context] = [claimed.payload as Params, claimed.context as Context];
    // An outcome that cannot be reported turns into `unknown` by itself, and must not hide what the tool did.
    const report = (outcome: "sent" | "unknown"): Promise<unknown> => client.outcome(id, { outcome }).catch(() => {});
    try {
      const result = await run(params, context);
      await report("sent");
      return { id, params, context, result };
    } catch (error) {
      // It may have done part of its work, so a person decides.
      await report("unknown");
      throw error;
    }
  }

  /** Calls that passed but could not be claimed at once, and were answered `waiting`. */
  const promised = new Set<string>();

  const call = async (params: Params, context: Context, options: CallOptions = {}): Promise<ToolAnswer<Result>> => {
    const { idempotencyKey = crypto.randomUUID(), ...origin } = options;
    const action = await submitOnce(client, { ...origin, tool, params, context } as ActionRequest, idempotencyKey);
    if (action.status === "rejected") return { status: "rejected", id: action.id, message: REJECTED };
    const ran = action.status === "released" ? await claimAndRun(action) : undefined;
    if (action.status === "released" && !ran) promised.add(action.id);
    return ran
      ? { status: "done", id: ran.id, result: ran.result }
      : { status: "waiting", id: action.id, message: WAITING };
  };

  const runReleased: GatedTool<Params, Context, Result>["runReleased"] = async () => {
    const released: Draft[] = [];
    for (let after: string | null | undefined; after !== null;) {
      const page = await client.releasedActions({ after });
      released.push(...page.items.filter(({ operation }) => operation === tool));
      after = page.next;
    }
    const results: Awaited<ReturnType<typeof runReleased>> = [];
    for (const action of released.reverse()) {
      // Any other is about to be claimed by its caller, or its caller got an error and may have asked again.
      if (!action.decidedAt && !action.notBefore && !promised.has(action.id)) continue;
      // A tool that throws leaves its call `unknown` in the queue; the others still run.
      const ran = await claimAndRun(action).catch(() => undefined);
      if (!ran) continue;
      results.push(ran);
      promised.delete(action.id);
    }
    return results;
  };
  return Object.assign(call, { runReleased });
}
