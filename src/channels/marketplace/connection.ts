import { DAY, HOUR, MINUTE, SECOND } from "../../time.js";
import type {
  Attachment,
  Background,
  Connection,
  ConnectionContext,
  Delivery,
  Diagnosis,
  Message,
  Outgoing,
  Pace,
  ReadBackPlan,
  Sighting,
} from "../channel.js";
import { failedDelivery, UNANSWERED } from "../http.js";
import { Api } from "./api.js";
import { parseExact } from "./exact-json.js";
import { judgeReply, Setback } from "./failure.js";
import type { Call, CommonSettings, Marketplace, Operation, Sent, StatusRoute } from "./marketplace.js";
import { Memory } from "./memory.js";

/** Ozon moderates for up to seven working days; the others name no term. */
const MODERATION_MS = 12 * DAY;
const DIAGNOSIS_TIMEOUT_MS = 15 * SECOND;

function failureOf(error: unknown): Setback["failure"] {
  if (error instanceof Setback) return error.failure;
  throw error;
}

/** A marketplace with one shop's credentials. Its gateway reads through the same `api` and `memory`. */
export class MarketplaceConnection implements Connection {
  readonly concurrency = 4;
  readonly api: Api;
  readonly memory: Memory;

  constructor(
    readonly marketplace: Marketplace,
    private readonly settings: CommonSettings,
    private readonly context: ConnectionContext,
  ) {
    this.api = new Api(marketplace, settings, context);
    this.memory = new Memory(context);
  }

  allows({ name }: StatusRoute): boolean {
    return this.settings.statusCalls?.includes(name) ?? false;
  }

  pace(message: Outgoing): readonly Pace[] {
    return [this.api.paceOf(this.operationOf(message).endpoint)];
  }

  async recall(message: Message): Promise<Background> {
    const { about, windowMs } = this.operationOf(message);
    if (!about) return {};
    const {
      source,
      subject,
      facts,
      writtenAt = 0,
    } = await this.memory.recall(about, message.target[`${about}Id`] ?? "");
    const background = { source: source || undefined, subject, facts };
    if (windowMs === undefined) return background;
    // A window that seems closed may have been reopened by a message that did not pass through; the platform decides.
    const now = this.context.now();
    return { ...background, deadline: (writtenAt + windowMs > now ? writtenAt : now) + windowMs };
  }

  async publish(message: Outgoing<Attachment>, signal: AbortSignal): Promise<Delivery> {
    const operation = this.operationOf(message);
    let call: Call;
    try {
      const request = await operation.request(message, this.api.reader({ signal }));
      call = await this.api.addressed({ endpoint: operation.endpoint, ...request });
    } catch (error) {
      // Only a look-up has failed, so the message has not left.
      const failure = failureOf(error);
      return failure.outcome === "unknown" ? { outcome: "retry", reason: failure.reason } : failure;
    }

    const result = await this.api.send(call, signal);
    if (!("reply" in result)) return failedDelivery(result.failure);
    const { reply } = result;
    const body = parseExact(reply.body);
    const error = judgeReply(this.marketplace.protocol, reply, body, this.context.now());
    if (error) return error;
    const confirmation = operation.confirmation(body);
    return confirmation
      ? { outcome: "sent", ...confirmation, reply }
      : { outcome: "unknown", reason: UNANSWERED, reply };
  }

  readBackPlan(message: Outgoing, status: "sent" | "unknown"): ReadBackPlan | undefined {
    const { readBack, unseenMs, endpoint } = this.operationOf(message);
    if (!readBack || (status === "sent" && unseenMs === undefined)) return undefined;
    // Where a turn comes only every few minutes, the first look waits until it is likely to be the only one.
    const firstMs = Math.max(SECOND, 3 * this.api.paceOf(endpoint).intervalMs);
    if (unseenMs === undefined) return { firstMs, maxMs: HOUR, deadlineMs: DAY, absentMs: DAY };
    return { firstMs, maxMs: 6 * HOUR, deadlineMs: MODERATION_MS, absentMs: unseenMs };
  }

  async readBack(message: Outgoing, sent: Sent, signal: AbortSignal): Promise<Sighting> {
    try {
      const read = this.api.reader({ spare: true, signal });
      return (await this.operationOf(message).readBack?.(message, sent, read)) ?? { state: "absent" };
    } catch (error) {
      const failure = failureOf(error);
      if (failure.outcome !== "refused")
        return { state: "later", afterMs: (failure.outcome === "retry" && failure.afterMs) || 2 * SECOND };
      return failure.reply?.status === 403 ? { state: "later", afterMs: 5 * MINUTE } : { state: "absent" };
    }
  }

  async expiresAt(): Promise<number | undefined> {
    return this.marketplace.expiresAt?.(this.settings, this.api.reader()).catch((error) => void failureOf(error));
  }

  /** Out of turn, so that it has an answer even while the budget is paused. */
  diagnose(): Promise<Diagnosis> {
    return this.marketplace.diagnose(
      this.settings,
      async (call) => {
        const result = await this.api.send(call, AbortSignal.timeout(DIAGNOSIS_TIMEOUT_MS));
        return "reply" in result ? result.reply : undefined;
      },
      this.context.now(),
    );
  }

  private operationOf({ operation }: Message): Operation {
    return this.marketplace.operations[operation] as Operation;
  }
}
