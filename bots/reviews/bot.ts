import { setTimeout as sleep } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import { ApiError, Client, type Unanswered } from "replywall/client";
import { answer, type Desk, idOf, patiently, type Write, writerOf } from "./answer.js";
import { createModel } from "./model.js";
import { describeError, Report, type Tally } from "./report.js";
import type { Settings } from "./settings.js";

export interface RunOptions {
  /** Show the drafts and submit none. One pass. */
  dryRun?: boolean | undefined;
  /** Stop when nothing is left. */
  once?: boolean | undefined;
  /** The most to draft from each list, in one pass. */
  limit?: number | undefined;
  signal?: AbortSignal | undefined;
  print(line: string): void;
}

/** This many failures in a row mean that the model or the service is down, so the pass ends. */
const FAILURES_IN_A_ROW = 5;
/** A review that failed sits out twice as many passes each time, up to this. */
const MAX_REST = 64;

const START_ADVICE = {
  ru: {
    away: "Сервис не отвечает. Запустите «replywall serve» и проверьте url.",
    refused: "Имя магазина должно быть как в replywall.yaml, а ключ выдан для него командой «replywall keys add».",
  },
  en: {
    away: 'The service does not answer. Start "replywall serve", and check url.',
    refused: 'The shop needs its name from replywall.yaml, and a key for it from "replywall keys add".',
  },
} as const;

async function openDesks(settings: Settings): Promise<Desk[]> {
  const model = settings.model && createModel(settings.model);
  const desks = Object.entries(settings.shops).map(async ([shop, own]) => {
    const client = new Client({ url: settings.url, key: own.key, language: settings.language });
    const { items } = await client.unansweredLists({ shop }).catch((error) => {
      const advice = START_ADVICE[settings.language][error instanceof ApiError ? "refused" : "away"];
      throw new Error(`${shop}: replywall at ${settings.url}: ${describeError(error)}\n${advice}`);
    });
    const missing = own.channels?.find((name) => !items.some(({ channel }) => channel === name));
    if (missing !== undefined || items.length === 0)
      throw new Error(`${shop}: the service's config has no credentials for ${missing ?? "any marketplace"}.`);
    return items
      .filter(({ channel }) => own.channels?.includes(channel) ?? true)
      .filter(({ kind }) => kind === "review" || (model && own.questions !== "skip"))
      .map((list) => ({ ...list, shop, settings: own, client, model }));
  });
  return (await Promise.all(desks)).flat();
}

/** Works one desk. It keeps no record of what it has answered: the service lists nothing that has a draft. */
class Worker {
  healthy = true;
  private passes = 0;
  private resting = new Map<string, { failures: number; until: number }>();

  constructor(
    private readonly desk: Desk,
    private readonly report: Report,
    private readonly inTurn: LimitFunction,
    private readonly options: RunOptions,
  ) {}

  /** Returns how many it answered. */
  async pass(): Promise<number> {
    const { desk, report, options } = this;
    this.passes++;
    const backlog = await this.backlog();
    this.resting = new Map([...this.resting].filter(([id]) => backlog.has(id)));
    const writable = [...backlog.values()].filter((item) => writerOf(desk, item));
    const items = writable
      .filter((item) => (this.resting.get(idOf(item))?.until ?? 0) <= this.passes)
      .slice(0, options.limit);
    if (this.healthy) report.found(writable.length, backlog.size - writable.length);
    if (items.length === 0) return 0;

    const tally: Tally = { passed: 0, held: 0, taken: 0, failed: 0 };
    const queue = items.values();
    let inARow = 0;
    // Each loop takes one turn at a time, so one desk's backlog does not keep the others waiting.
    const loop = async (): Promise<void> => {
      for (const item of queue) {
        if (inARow >= FAILURES_IN_A_ROW || options.signal?.aborted) return;
        report.progress(tally, items.length, false);
        const outcome = await this.inTurn(() => this.work(item));
        tally[outcome]++;
        inARow = outcome === "failed" ? inARow + 1 : 0;
      }
    };
    await Promise.all(Array.from({ length: this.inTurn.concurrency }, loop));
    report.progress(tally, items.length, true);
    return tally.passed + tally.held;
  }

  /** All of it before any is answered, since answering moves the pages. If a page fails, what came before it. */
  private async backlog(): Promise<Map<string, Unanswered>> {
    const { client, shop, channel, kind } = this.desk;
    const found = new Map<string, Unanswered>();
    try {
      let after: string | undefined;
      do {
        const page = await patiently(() => client.unanswered({ shop, channel, kind, after }));
        for (const item of page.items) found.set(idOf(item), item);
        after = page.next ?? undefined;
      } while (after !== undefined && !this.options.signal?.aborted);
      this.healthy = true;
      if (this.resting.size === 0) this.report.recovered();
    } catch (error) {
      this.healthy = false;
      this.report.failure(error);
    }
    return found;
  }

  private async work(item: Unanswered): Promise<keyof Tally> {
    const { dryRun = false } = this.options;
    try {
      const result = await answer(this.desk, item, writerOf(this.desk, item) as Write, dryRun);
      if (dryRun) this.report.preview(item, result);
      this.resting.delete(idOf(item));
      return result.outcome;
    } catch (error) {
      const failures = (this.resting.get(idOf(item))?.failures ?? 0) + 1;
      this.resting.set(idOf(item), { failures, until: this.passes + Math.min(2 ** failures, MAX_REST) });
      this.report.failure(error);
      return "failed";
    }
  }

  get succeeded(): boolean {
    return this.healthy && this.resting.size === 0;
  }
}

/** Runs until `signal` aborts, or with `once` until nothing is left. Returns false if something was left failed. */
export async function runBot(settings: Settings, options: RunOptions): Promise<boolean> {
  const { dryRun, once, limit, signal, print } = options;
  const inTurn = pLimit(settings.concurrency);
  const results = (await openDesks(settings)).map(async (desk) => {
    const worker = new Worker(desk, new Report(desk, settings.language, print), inTurn, options);
    while (!signal?.aborted) {
      const answered = await worker.pass();
      if (dryRun || limit !== undefined || (once && answered === 0)) break;
      if (!once) await sleep(settings.pollSeconds * 1_000, undefined, { signal }).catch(() => {});
    }
    return worker.succeeded;
  });
  return (await Promise.all(results)).every(Boolean);
}
