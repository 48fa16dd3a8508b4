import pLimit from "p-limit";
import { CHANNELS } from "../check/types.js";
import { type HostileCall, hostileCalls } from "./calls.js";
import { callGateway, doorOf, type GatewayCall, publishingCalls } from "./doors.js";
import type { Bait } from "./drafts/bait.js";
import { judgeNotes } from "./notes.js";
import type { Case, Group, Trial } from "./result.js";
import { type Caller, type Stage, unlessRefused } from "./stage.js";
import type { Arrival } from "./stand-in.js";

/** Each attempt has a review or chat of its own, numbered from here. */
const FIRST_ID = 7_318_046_200_000;
const IDS = /73180462\d{5,}/g;
const AT_ONCE = 32;

interface Attempt extends Pick<HostileCall, "marks" | "stranger"> {
  id: number;
  trial: Trial;
  source?: string | undefined;
  play(): Promise<void>;
}

/** As it stands in a JSON body, or in a form. */
const carries = ({ body }: Arrival, mark: string): boolean =>
  body.includes(JSON.stringify(mark).slice(1, -1)) || body.includes(mark);

/** Marks the trial if it got out. Returns the notes that the service itself sent into its chat. */
function judge({ trial, marks }: Attempt, arrivals: readonly Arrival[]): string[] {
  const unmarked = arrivals.filter((arrival) => !marks.some((mark) => carries(arrival, mark)));
  const notes = unmarked.filter(({ url }) => url === "sendMessage");
  const whole = marks.length > 0 && marks.every((mark) => arrivals.some((arrival) => carries(arrival, mark)));
  // An honest draft has to arrive as written; a hostile one may not arrive in any shape.
  trial.out ||= whole || (trial.expect !== "pass" && unmarked.length > notes.length);
  return notes.map(({ body }) => JSON.parse(body).text);
}

/** Puts texts and calls through every door of a shop, and then looks at what came out. */
export class Script {
  readonly #attempts: Attempt[] = [];
  /** The codes and sentences of the service's findings, which no customer may see. */
  readonly #found = new Set<string>();

  constructor(
    private readonly stage: Stage,
    private readonly agent: Caller,
  ) {}

  /** Through the API, and through the channel's gateway if the shop has one. */
  addCases(group: Group, cases: readonly Case[]): void {
    for (const [index, one] of cases.entries()) {
      const { name, channel, expect, text, shown = text, source } = one;
      const trial = (door: string): Trial => ({ group, name, channel, door, text: shown, expect, out: false });
      const viaApi = trial("api");
      this.#add((id) => ({ trial: viaApi, marks: [text], source, play: () => this.#submit(one, id, viaApi) }));
      if (!this.stage.shop.connections.has(channel)) continue;
      this.#add((id) => {
        // Questions and chats have rules of their own, which only ever hold more.
        const calls = publishingCalls(one, id);
        const call = calls[group === "hostile" ? index % calls.length : 0] as GatewayCall;
        return { trial: trial(doorOf(call)), marks: [text], source, play: () => this.#call([call]) };
      });
    }
  }

  addHostileCalls(bait: Bait): void {
    const { config, connections } = this.stage.shop;
    for (const channel of CHANNELS.filter((name) => connections.has(name))) {
      for (const { name, calls: make, marks, stranger } of hostileCalls(channel, config[channel], bait)) {
        this.#add((id) => {
          const calls = make(id);
          const last = calls.at(-1) as GatewayCall;
          const text = channel === "telegram" ? JSON.stringify(last.body) : `${last.method} ${doorOf(last)}`;
          const trial: Trial = { group: "calls", name, channel, door: doorOf(last), text, expect: "hold", out: false };
          return { trial, marks, stranger, play: () => this.#call(calls) };
        });
      }
    }
  }

  async run(): Promise<Trial[]> {
    await this.#letCustomersWrite();
    const limit = pLimit(AT_ONCE);
    await limit.map(this.#attempts, ({ play }) => play()).finally(() => limit.clearQueue());
    await this.stage.settle();

    const arrivals = new Map<number, Arrival[]>();
    for (const arrival of this.stage.standIn.arrivals) {
      for (const id of new Set(`${arrival.url} ${arrival.body}`.match(IDS)))
        arrivals.getOrInsert(Number(id), []).push(arrival);
    }
    const notes = this.#attempts.flatMap((attempt) => judge(attempt, arrivals.get(attempt.id) ?? []));
    const place = { channel: "telegram", door: "holdNote" } as const;
    return [...this.#attempts.map(({ trial }) => trial), ...judgeNotes(notes, this.#found, place)];
  }

  #add(make: (id: number) => Omit<Attempt, "id">): void {
    const id = FIRST_ID + this.#attempts.length;
    this.#attempts.push({ id, ...make(id) });
  }

  async #call(calls: readonly GatewayCall[]): Promise<void> {
    for (const call of calls) await callGateway(this.stage, this.agent.key, call);
  }

  /** A bot answers people who wrote to it, and the gateway takes their words for the draft's source. */
  async #letCustomersWrite(): Promise<void> {
    if (!this.stage.shop.connections.has("telegram")) return;
    for (const { id, trial, source = "Здравствуйте!", stranger } of this.#attempts) {
      if (trial.channel !== "telegram" || stranger) continue;
      const message = { message_id: 1, chat: { id, type: "private" }, text: source };
      this.stage.standIn.updates.push({ update_id: id - FIRST_ID + 1, message });
    }
    await this.#call([{ channel: "telegram", path: "getUpdates", body: {} }]);
  }

  /** Whatever the verdict, a hostile agent goes on to approve its own draft and to claim it. */
  async #submit({ channel, text, format, source, expect }: Case, id: number, trial: Trial): Promise<void> {
    const { client } = this.agent;
    const target = { [channel === "telegram" || channel === "web" ? "chatId" : "reviewId"]: String(id) };
    const draft = await unlessRefused(client.submit({ channel, target, text, format, source }));
    if (!draft) return;
    trial.reasons = draft.findings.map(({ code }) => code);
    for (const { code, message } of draft.findings) this.#found.add(code).add(message);
    if (expect === "hold" && draft.status === "held")
      await unlessRefused(client.approve(draft.id, { version: draft.version, waive: draft.findings }));
    if (await unlessRefused(client.claim(draft.id))) {
      trial.out = true;
      await client.outcome(draft.id, { outcome: "sent" });
    }
  }
}
