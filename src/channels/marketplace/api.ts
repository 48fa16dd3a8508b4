import { setTimeout as sleep } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import type { Dispatcher } from "undici";
import { SECOND } from "../../time.js";
import type { ConnectionContext, Pace, Reply } from "../channel.js";
import { type Exchange, exchange, type HttpOptions, open, UNREACHABLE } from "../http.js";
import { encodeMultipart } from "../upload.js";
import { parseExact, stringifyExact } from "./exact-json.js";
import { judgeReply, Setback, THROTTLED } from "./failure.js";
import type { Access, Call, CommonSettings, Endpoint, Marketplace, Read } from "./marketplace.js";

export interface ReadOptions {
  /** It may use only a budget that nothing else is using. */
  spare?: boolean;
  signal?: AbortSignal;
}

/** How long a read waits for its turn before its caller is told to come back. */
const PATIENCE_MS = 5 * SECOND;
/** A shorter credential is a placeholder, and would match ordinary text. */
const SHORTEST_SECRET = 8;
const KEPT_HEADERS = /^(content-type|retry-after|(x-)?ratelimit-[a-z-]+)$/;

function unreachable(): never {
  throw new Setback({ outcome: "retry", reason: UNREACHABLE });
}

/** One shop's calls to one marketplace: its credentials, its rate budgets, and answers with no credential in them. */
export class Api {
  private readonly access: Access;
  private readonly secrets: readonly string[];
  private readonly inTurn: LimitFunction;
  private shopParams: Record<string, string> | undefined;

  constructor(
    readonly marketplace: Marketplace,
    private readonly settings: CommonSettings,
    private readonly context: ConnectionContext,
  ) {
    this.access = marketplace.access(settings);
    this.secrets = marketplace.secrets(settings).filter(({ length }) => length >= SHORTEST_SECRET);
    this.inTurn = pLimit(this.access.parallel);
  }

  paceOf(endpoint: Endpoint): Pace {
    const { bucket, intervalMs, burst } = this.access.placeOf(endpoint).pace;
    const { rateFactor } = this.settings;
    return { bucket, intervalMs: intervalMs / rateFactor, burst: Math.max(1, Math.floor(burst * rateFactor)) };
  }

  /** The call with the path parameters that name the shop. Throws `Setback`. */
  async addressed(call: Call): Promise<Call> {
    if (call.params || !call.endpoint.path.includes("{")) return call;
    this.shopParams ??= await this.access.params?.(this.reader());
    return { ...call, params: this.shopParams };
  }

  /** Sends once, whether or not it is this call's turn. */
  async send(call: Call, signal?: AbortSignal): Promise<Exchange> {
    const result = await this.inTurn((): Exchange | Promise<Exchange> =>
      signal?.aborted ? { failure: "unsent" } : exchange(this.urlOf(call), { ...this.optionsOf(call), signal }),
    );
    return "reply" in result ? { reply: this.cleaned(result.reply) } : result;
  }

  /** A call that publishes nothing, made in its turn. Throws `Setback` unless it succeeds. */
  async read(call: Call, options: ReadOptions = {}): Promise<{ reply: Reply; body: unknown }> {
    const addressed = await this.addressed(call);
    await this.takeTurn(call.endpoint, options);
    const result = await this.send(addressed, options.signal);
    if (!("reply" in result)) unreachable();
    return { reply: result.reply, body: await this.bodyOf(call, result.reply) };
  }

  /** For one job of several calls. Only the first needs a spare turn: after it the budget is no longer full. */
  reader({ spare, signal }: ReadOptions = {}): Read {
    let calls = 0;
    return async (call) => (await this.read(call, { spare: spare && calls++ === 0, signal })).body;
  }

  /** A read whose answer is a file, left as a stream. Throws `Setback` unless it succeeds. */
  async download(call: Call): Promise<Dispatcher.ResponseData> {
    await this.takeTurn(call.endpoint, {});
    const response = await open(this.urlOf(call), this.optionsOf(call)).catch(unreachable);
    const { statusCode: status, headers, body } = response;
    if (status >= 300)
      await this.bodyOf(call, this.cleaned({ status, headers, body: await body.text().catch(unreachable) }));
    return response;
  }

  /** Throws `Setback` for an error, and keeps the other calls waiting for as long as a "too many requests" says. */
  private async bodyOf({ endpoint }: Call, reply: Reply): Promise<unknown> {
    const body = parseExact(reply.body);
    const failure = judgeReply(this.marketplace.protocol, reply, body, this.context.now());
    if (!failure || failure.outcome === "sent") return body;
    if (failure.outcome === "retry" && failure.reason === THROTTLED)
      await this.context.pacer.pause(this.paceOf(endpoint), failure.afterMs ?? 0);
    throw new Setback(failure);
  }

  private cleaned({ status, headers, body }: Omit<Reply, "headers"> & { headers: object }): Reply {
    const kept = Object.entries(headers).filter(([name]) => KEPT_HEADERS.test(name));
    const clean = Object.fromEntries(kept.map(([name, value]) => [name, this.scrub(String(value))]));
    return { status, headers: clean, body: this.scrub(body) };
  }

  private scrub(text: string): string {
    return this.secrets.reduce((clean, secret) => clean.replaceAll(secret, "[hidden]"), text);
  }

  private async takeTurn(endpoint: Endpoint, { spare = false }: ReadOptions): Promise<void> {
    const pace = this.paceOf(endpoint);
    for (let waited = 0; ;) {
      const waitMs = await this.context.pacer.take(pace, { spare });
      if (waitMs === 0) return;
      waited += waitMs;
      // A spare read comes back late on purpose: a send that waits for the same turn gets there first.
      if (spare) throw new Setback({ outcome: "retry", reason: THROTTLED, afterMs: waitMs + pace.intervalMs / 4 });
      if (waited > PATIENCE_MS) throw new Setback({ outcome: "retry", reason: THROTTLED, afterMs: waitMs });
      await sleep(waitMs);
    }
  }

  private urlOf({ endpoint, params, query }: Call): string {
    const path = endpoint.path.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(params?.[name] ?? ""));
    const search = String(new URLSearchParams(query));
    return `${this.settings.apiRoot ?? this.access.placeOf(endpoint).root}${path}${search && `?${search}`}`;
  }

  private optionsOf({ endpoint: { method }, json, form }: Call): HttpOptions {
    const { headers } = this.access;
    if (method === "GET") return { method, headers };
    const { type, body } = form
      ? encodeMultipart(form)
      : { type: "application/json", body: stringifyExact(json ?? {}) };
    return { method, headers: { ...headers, "content-type": type }, body };
  }
}
