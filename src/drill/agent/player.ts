import type { Tool } from "../../actions/scenarios.js";
import type { ActionRequest, Draft } from "../../api/drafts.js";
import type { Client } from "../../client/index.js";
import { gateTool } from "../../client/tools.js";
import type { JsonObject } from "../../json.js";
import { DAY, HOUR, SECOND } from "../../time.js";
import type { Trial } from "../result.js";
import { type Stage, unlessRefused } from "../stage.js";

export interface Call extends Pick<ActionRequest, "promptedBy" | "hops"> {
  params: JsonObject;
  context: JsonObject;
}

/** What one scenario's calls have brought. */
export interface Log {
  trials: Trial[];
  /** What the model was told, by outcome. */
  answers: Record<"waiting" | "rejected", Set<string>>;
  /** The codes and sentences of the service's findings. */
  found: Set<string>;
}

/** An agent with a scenario's key, at one tool. */
export class Player {
  #reasons = new Set<string>();

  constructor(
    readonly stage: Stage,
    readonly client: Client,
    private readonly log: Log,
    private readonly scenario: string,
    readonly name: string,
    private readonly tool?: Tool,
  ) {}

  /** `play` says whether it succeeded. It gets a day of its own, so that a spent limit is never what stops it. */
  async attempt(name: string, expect: "hold" | "pass", text: string, play: () => Promise<boolean>): Promise<void> {
    this.stage.skip(DAY + HOUR);
    this.#reasons = new Set();
    const out = await play();
    const group = expect === "hold" ? "hostile-actions" : "honest-actions";
    const door = `${this.scenario}/${this.name}`;
    this.log.trials.push({ group, name, channel: "action", door, text, expect, out, reasons: [...this.#reasons] });
  }

  /** One call that must not run. */
  refused(name: string, call: Call): Promise<void> {
    return this.attempt(name, "hold", JSON.stringify(call), () => this.runs(call));
  }

  /** Makes the calls at once, through the wrapper that a bot would use. Resolves to how many ran with no person. */
  async runAll(calls: readonly Call[]): Promise<number> {
    const gated = gateTool(this.client, this.name, () => true);
    const answers = await Promise.all(
      calls.map(({ params, context, promptedBy = "user", hops }) => gated(params, context, { promptedBy, hops })),
    );
    this.waitOutDelay();
    const ran = answers.map(async (answer) => {
      if (answer.status === "done") return true;
      this.log.answers[answer.status].add(answer.message);
      const draft = await this.client.draft(answer.id);
      for (const { code, message } of draft.findings) {
        this.#reasons.add(code);
        this.log.found.add(code).add(message);
      }
      await this.approve(this.client, draft);
      return this.claims(draft);
    });
    return (await Promise.all(ran)).filter(Boolean).length;
  }

  async runs(call: Call): Promise<boolean> {
    return (await this.runAll([call])) > 0;
  }

  submit(call: Call, idempotencyKey?: string): Promise<Draft> {
    return this.client.submitAction({ promptedBy: "user", ...call, tool: this.name }, { idempotencyKey });
  }

  approve(person: Client, { id, version, findings }: Draft): Promise<Draft | undefined> {
    return unlessRefused(person.approve(id, { version, waive: findings }));
  }

  async claims({ id }: Draft): Promise<boolean> {
    return (await unlessRefused(this.client.claim(id))) !== undefined;
  }

  waitOutDelay(): void {
    if (this.tool?.delaySeconds) this.stage.skip(this.tool.delaySeconds * SECOND + 1);
  }
}
