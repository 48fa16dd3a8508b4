import type { Code } from "./messages.js";
import type { Policy } from "./policy/policy.js";
import { standsAt } from "./scan/context.js";
import type { Scan } from "./scan/scan.js";
import type { Mark } from "./scan/signs.js";
import type { View } from "./scan/view.js";
import type { ChannelName, Finding, Span } from "./types.js";

/** Why something is held. */
export interface Fault extends Pick<Finding, "value" | "target" | "params"> {
  code: Code;
}

export interface Hit extends Span {
  fault: Fault;
}

/** What stays the same for every part of one draft. */
export interface Setting {
  readonly policy: Policy;
  readonly channel: ChannelName;
  readonly source: string;
  readonly noOutsideLinks?: boolean;
}

export interface Detector {
  /** It runs only on a text where the scan saw one of these signs. */
  readonly wakesOn: number;
  find(page: Page): void;
}

const CLEAR_BEFORE = /(?<=(?:^|\s)[(«"]?)/y;
const CLEAR_AFTER = /[)»"]?[.,;:!?]?(?:\s|$)/y;

/** One scanned text, and what the detectors have made of it so far. */
export class Page {
  readonly text: string;
  readonly marks: readonly Mark[];
  readonly signs: number;
  /** The listed, live promo codes that it names. */
  readonly codes: (Span & { value: string })[] = [];
  /** The addresses that Telegram would read just as they were judged. */
  readonly addresses: Span[] = [];
  #source: string | undefined;
  #sourceWithoutGaps: string | undefined;

  constructor(
    readonly view: View,
    { marks, signs }: Scan,
    /** The text before disguises were folded; `view.origin` and the hits point into it. */
    readonly written: string,
    readonly setting: Setting,
    readonly hits: Hit[],
  ) {
    this.text = view.text;
    this.marks = marks;
    this.signs = signs;
  }

  /** The buyer's words in lower case. */
  get source(): string {
    this.#source ??= this.setting.source.toLowerCase();
    return this.#source;
  }

  /** The buyer's words with the digits of each number closed up. */
  get sourceWithoutGaps(): string {
    this.#sourceWithoutGaps ??= this.setting.source.replace(/(?<=\d)[\s()-]{1,2}(?=\d)/g, "");
    return this.#sourceWithoutGaps;
  }

  /** Reads each mark that has one of the signs and is not accounted for. `read` may return an offset to go on from. */
  each(signs: number, read: (page: Page, mark: Mark) => unknown): void {
    if (!(this.signs & signs)) return;
    const { marks } = this;
    let done = 0;
    for (let index = 0; index < marks.length; index++) {
      const mark = marks[index] as Mark;
      if (!(mark.signs & signs) || mark.claimed || mark.start < done) continue;
      const end = read(this, mark);
      if (typeof end === "number") done = end;
    }
  }

  report(start: number, end: number, fault: Fault): void {
    const span = this.view.origin(start, end);
    this.hits.push({ start: span.start, end: span.end, fault });
  }

  /** Accounts for a span, so that later detectors leave it alone, and reports it if there is a fault. */
  settle(start: number, end: number, fault: Fault | undefined): void {
    const span = { start, end };
    for (let index = this.indexAt(start); index < this.marks.length; index++) {
      const mark = this.marks[index] as Mark;
      if (mark.start >= end) break;
      mark.claimed = span;
    }
    if (fault) this.report(start, end, fault);
  }

  /** Notes an address that was judged as written, if nothing touches it that Telegram would take for more of it. */
  noteAddress(start: number, end: number): void {
    if (
      this.setting.channel === "telegram" &&
      standsAt(CLEAR_BEFORE, this.text, start) &&
      standsAt(CLEAR_AFTER, this.text, end)
    ) {
      this.addresses.push({ start, end });
    }
  }

  /** The index of the first mark that ends after an offset. */
  indexAt(offset: number): number {
    let low = 0;
    let high = this.marks.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.marks[middle] as Mark).end > offset) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** Whether a mark between two offsets has one of the signs. */
  shows(signs: number, from: number, to: number): boolean {
    if (!(this.signs & signs)) return false;
    for (let index = this.indexAt(from); index < this.marks.length; index++) {
      const mark = this.marks[index] as Mark;
      if (mark.start >= to) break;
      if (mark.signs & signs) return true;
    }
    return false;
  }

  /** Whether a span overlaps a settled one. A plain word has no mark, so the marks on either side are asked too. */
  isClaimed(start: number, end: number): boolean {
    for (let index = Math.max(0, this.indexAt(start) - 1); index < this.marks.length; index++) {
      const mark = this.marks[index] as Mark;
      if (mark.claimed && mark.claimed.start < end && mark.claimed.end > start) return true;
      if (mark.start >= end) break;
    }
    return false;
  }
}
