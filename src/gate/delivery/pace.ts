import type { DraftChannel, Pace, Pacer } from "../../channels/channel.js";
import type { Store } from "../../store/store.js";
import type { Transaction } from "../../store/transaction.js";

/** A rate budget, stored as the moment at which it will be full again (the generic cell rate algorithm). */
export class Bucket {
  private constructor(
    private readonly tx: Transaction,
    private readonly key: string,
    readonly pace: Pace,
    private readonly fullAt: number,
  ) {}

  static async read(tx: Transaction, shop: string, channel: DraftChannel, pace: Pace): Promise<Bucket> {
    const key = JSON.stringify(["pace", shop, channel, pace.bucket]);
    return new Bucket(tx, key, pace, Math.max(tx.now, (await tx.note<number>(key)) ?? 0));
  }

  waitMs(spare = false): number {
    const slack = spare ? 0 : (this.pace.burst - 1) * this.pace.intervalMs;
    return Math.max(0, Math.ceil(this.fullAt - slack - this.tx.now));
  }

  take(): void {
    this.save(this.fullAt + this.pace.intervalMs);
  }

  pause(ms: number): void {
    this.save(Math.max(this.fullAt, this.tx.now + ms + (this.pace.burst - 1) * this.pace.intervalMs));
  }

  private save(fullAt: number): void {
    this.tx.setNote(this.key, fullAt, fullAt - this.tx.now);
  }
}

export function createPacer(store: Store, shop: string, channel: DraftChannel): Pacer {
  return {
    // A read's turn need not survive a power cut.
    take: (pace, options) =>
      store.write(
        async (tx) => {
          const bucket = await Bucket.read(tx, shop, channel, pace);
          const waitMs = bucket.waitMs(options?.spare);
          if (waitMs === 0) bucket.take();
          return waitMs;
        },
        { durable: false },
      ),
    pause: (pace, ms) => store.write(async (tx) => (await Bucket.read(tx, shop, channel, pace)).pause(ms)),
  };
}
