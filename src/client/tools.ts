import type { ActionRequest, Draft } from "../api/drafts.js";
import type { Client } from "./client.js";
import { ApiError } from "./transport.js";

/** `message` is for the model. It reveals no rule, so a hostile customer learns nothing to try next. */
export type ToolAnswer<Result> =
  { status: "done"; id: string; result: Result } | { status: "waiting" | "rejected"; id: string; message: string };

export interface GatedTool<Params, Context, Result> {
  /** `params` come from the model; `context` from the application's authenticated state. */
  (
    params: Params,
    context: Context,
    origin?: Pick<ActionRequest, "promptedBy" | "hops" | "source">,
  ): Promise<ToolAnswer<Result>>;
  /** Runs the calls that a person has approved, or whose delay has passed, since they were made. Call it on a timer. */
  runReleased(): Promise<{ id: string; params: Params; context: Context; result: Result }[]>;
}

const WAITING = "A colleague will review this request. It has not been carried out yet; do not repeat it.";
const REJECTED = "This request cannot be carried out.";

/** Someone else has it, it is frozen, delayed or over a limit, or it was held again. */
const NOT_NOW = [409, 423, 429];

/** Turns a tool into one that runs only what the service releases, with exactly the released parameters, once. */
export function gateTool<Params extends object, Context extends object, Result>(
  client: Client,
  tool: string,
  run: (params: Params, context: Context) => Result | Promise<Result>,
): GatedTool<Params, Context, Result> {
  async function claimAndRun({
    id,
  }: Draft): Promise<{ id: string; params: Params; context: Context; result: Result } | undefined> {
    const claimed = await client.claim(id).catch((error: unknown) => {
      if (error instanceof ApiError && NOT_NOW.includes(error.status)) return undefined;
      throw error;
    });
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

  const call = async (params: Params, context: Context, origin?: object): Promise<ToolAnswer<Result>> => {
    const action = await client.submitAction({
      ...origin,
      tool,
      params: params as ActionRequest["params"],
      context: context as ActionRequest["context"],
    });
    if (action.status === "rejected") return { status: "rejected", id: action.id, message: REJECTED };
    const ran = action.status === "released" ? await claimAndRun(action) : undefined;
    return ran
      ? { status: "done", id: ran.id, result: ran.result }
      : { status: "waiting", id: action.id, message: WAITING };
  };

  const runReleased: GatedTool<Params, Context, Result>["runReleased"] = async () => {
    const released: Draft[] = [];
    for (let after: string | null | undefined; after !== null; ) {
      const page = await client.releasedActions({ after });
      released.push(...page.items.filter(({ operation }) => operation === tool));
      after = page.next;
    }
    const results: Awaited<ReturnType<typeof runReleased>> = [];
    for (const action of released.reverse()) {
      // A call that has only just passed is about to be claimed by whoever made it.
      if (!action.decidedAt && Date.now() - Date.parse(action.createdAt) < 1_000) continue;
      // A tool that throws leaves its call `unknown` in the queue; the others still run.
      const ran = await claimAndRun(action).catch(() => undefined);
      if (ran) results.push(ran);
    }
    return results;
  };
  return Object.assign(call, { runReleased });
}
