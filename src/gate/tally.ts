import type { Transaction } from "../store/transaction.js";

/** A window is counted in this many parts. The oldest counts in full, so a limit errs on the strict side. */
const PARTS = 60;

/** A sum over a sliding window of time, exact across nodes. */
export class Tally {
  private constructor(
    private readonly tx: Transaction,
    private readonly key: string,
    private readonly partMs: number,
    private readonly parts: [part: number, amount: number][],
  ) {}

  static async read(tx: Transaction, name: readonly string[], windowMs: number): Promise<Tally> {
    const key = JSON.stringify(["tally", windowMs, ...name]);
    const partMs = windowMs / PARTS;
    const oldest = Math.floor(tx.now / partMs) - PARTS;
    const parts = (await tx.note<[number, number][]>(key)) ?? [];
    return new Tally(
      tx,
      key,
      partMs,
      parts.filter(([part]) => part >= oldest),
    );
  }

  get total(): number {
    return this.parts.reduce((sum, [, amount]) => sum + amount, 0);
  }

  /** How long until the oldest amount leaves the window. */
  get reliefMs(): number {
    return Math.max(1, Math.ceil(((this.parts[0]?.[0] ?? 0) + PARTS + 1) * this.partMs - this.tx.now));
  }

  add(amount: number): void {
    const part = Math.floor(this.tx.now / this.partMs);
    const last = this.parts.at(-1);
    if (last && last[0] >= part) last[1] += amount;
    else this.parts.push([part, amount]);
    this.tx.setNote(this.key, this.parts, (PARTS + 1) * this.partMs);
  }
}
