import type { Span } from "../../types.js";
import type { Aside, Rendered, Target } from "../rendered.js";
import { TextBuilder } from "../text-builder.js";

/** Anchors on the page itself, and the references of a Telegram rich message to its own attachments. */
const LEADS_NOWHERE = /^(?:#.*|tg:\/\/(?:photo|video|document|audio)\?id=[\w-]+)?$/;

/** An element whose content is not shown. */
interface Concealed {
  name: string;
  depth: number;
  /** Start tags less end tags inside it: when they differ, a browser may keep hiding what follows. */
  unbalanced: number;
  aside: Aside;
}

/** What HTML and Markdown write to: text as a browser lays it out, and what stands behind it. */
export class Page {
  /** The colour last painted behind text. */
  background = "#ffffff";
  /** Names of block elements that were styled to run on with their neighbours. */
  inlined: Set<string> | undefined;
  concealed: Concealed | undefined;

  private readonly visible = new TextBuilder("");
  private readonly targets: Target[] = [];
  private readonly asides: Aside[] = [];
  private label: Span | undefined;
  /** White space that is written only if more text follows. */
  private gap: "" | " " | "\n" = "";
  private gapAt = 0;

  /** `spaces` is a global pattern for the white space that the format folds into one space, if the draft has any. */
  constructor(private readonly spaces: RegExp | undefined) {}

  get length(): number {
    return this.visible.text.length;
  }

  get text(): string {
    return this.visible.text;
  }

  /** Text that stands in the draft as it is, from `start`. */
  write(text: string, start: number): void {
    const { spaces } = this;
    let from = 0;
    if (spaces) {
      spaces.lastIndex = 0;
      for (let run = spaces.exec(text); run; run = spaces.exec(text)) {
        this.writeWords(text.slice(from, run.index), start + from);
        this.separate(" ", start + run.index);
        from = spaces.lastIndex;
      }
    }
    this.writeWords(from === 0 ? text : text.slice(from), start + from);
  }

  /** Spaces at the edges become gaps, since they fold across tags too. */
  private writeWords(text: string, start: number): void {
    const from = text.charCodeAt(0) === 32 ? 1 : 0;
    const to = text.length > from && text.charCodeAt(text.length - 1) === 32 ? text.length - 1 : text.length;
    if (from > 0) this.separate(" ", start);
    if (to > from) this.put(text.slice(from, to), start + from, start + to);
    if (to < text.length) this.separate(" ", start + to);
  }

  /** Text that stands for a stretch of the draft, as a character does for its reference. */
  put(text: string, start: number, end: number): void {
    if (this.concealed) {
      this.concealed.aside.text += text;
      this.concealed.aside.span.end = end;
      return;
    }
    if (this.gap && this.length > 0) {
      if (this.label?.start === this.length) this.label.start++;
      this.visible.put(this.gap, this.gapAt, Math.min(this.gapAt + 1, start));
    }
    this.gap = "";
    this.visible.put(text, start, end);
  }

  separate(gap: " " | "\n", at: number): void {
    if (this.concealed) this.concealed.aside.text += gap;
    else if (this.gap !== "\n" && this.gap !== gap) {
      this.gap = gap;
      this.gapAt = at;
    }
  }

  target(kind: Target["kind"], address: string, span: Span): Target | undefined {
    // As a browser does, before it parses an address.
    const url = address.replace(/[\t\n\r]/g, "").trim();
    if (LEADS_NOWHERE.test(url)) return undefined;
    const target = { kind, url, span };
    this.targets.push(target);
    return target;
  }

  /** Links do not nest: a new one ends the last. */
  openLink(address: string, span: Span): void {
    this.closeLink();
    const target = this.target("link", address, span);
    if (target) this.label = target.label = { start: this.length, end: this.length };
  }

  closeLink(): void {
    if (this.label) this.label.end = this.length;
    this.label = undefined;
  }

  aside(kind: Aside["kind"], text: string, span: Span): void {
    if (kind !== "attribute" || text !== "") this.asides.push({ kind, text, span });
  }

  conceal(name: string, kind: Aside["kind"], span: Span): void {
    this.concealed ??= { name, depth: 1, unbalanced: 0, aside: { kind, text: "", span } };
  }

  reveal(end?: number): void {
    if (!this.concealed) return;
    const { aside, unbalanced } = this.concealed;
    this.concealed = undefined;
    const text = aside.text.trim();
    if (text !== "" || unbalanced !== 0 || aside.kind === "script") {
      this.aside(aside.kind, text, { start: aside.span.start, end: end ?? aside.span.end });
    }
  }

  origin(start: number, end: number): Span {
    return this.visible.origin(start, end);
  }

  finish(): Rendered {
    this.closeLink();
    this.reveal();
    return { text: this.visible.text, targets: this.targets, asides: this.asides, origin: this.visible.origin };
  }
}
