import type { Finding } from "replywall/client";
import { Format } from "telegraf";

// Telegram makes nothing tappable inside `code` or `pre`. They are sent as entities, so there is no markup to escape.

export type Rich = Format.FmtString;

const SECRET_KINDS: readonly string[] = ["secret", "card", "id"];
/** All but a line break, a tab, and what joins or styles an emoji. */
const UNSEEN =
  /(?![\n\t])(?!(?<=\p{Emoji}|\ufe0f)\u200d|(?<=\p{Emoji})\ufe0f)[\p{Cc}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

const codePoint = (character: string): string =>
  `‹U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}›`;

/** Prepares other people's text for one message, and notices when some of it had to be left out. */
export class Quoter {
  /** Something that goes out to the customer was cut short. */
  incomplete = false;
  private readonly secrets: string[];

  constructor(findings: readonly Finding[]) {
    // A key or a card number would stay in the chat's history long after the draft was stopped.
    const secrets = findings.filter(({ kind, text }) => text && SECRET_KINDS.includes(kind));
    this.secrets = secrets.flatMap(({ text }) => [text, JSON.stringify(text).slice(1, -1)]);
  }

  private safe(text: string): string {
    const masked = this.secrets.reduce((rest, secret) => rest.replaceAll(secret, "•••"), text);
    return masked.replaceAll("\r\n", "\n").replace(UNSEEN, codePoint);
  }

  clip(text: string, length: number): string {
    const safe = this.safe(text);
    return (safe.length > length ? `${safe.slice(0, length)}…` : safe).toWellFormed().trim() || "—";
  }

  inline = (text: string, length = 100): Rich => Format.code(this.clip(text, length).replace(/\s+/g, " "));
  block = (text: string, length: number): Rich => Format.pre("")(this.clip(text, length));

  /** A text that goes out, with its findings in brackets. */
  outgoing(text: string, length: number, findings: readonly Finding[] = []): Rich {
    let marked = "";
    let done = 0;
    // Of findings that overlap, a secret is the one to keep whole.
    const secrets = findings.filter(({ kind }) => SECRET_KINDS.includes(kind));
    const apart = findings.filter((one) =>
      secrets.every((secret) => secret === one || secret.end <= one.start || secret.start >= one.end),
    );
    for (const { start, end } of apart.toSorted((a, b) => a.start - b.start)) {
      if (start < done || end <= start) continue;
      marked += `${text.slice(done, start)}⟦${text.slice(start, end)}⟧`;
      done = end;
    }
    marked += text.slice(done);
    this.incomplete ||= this.safe(marked).length > length;
    return this.block(marked, length);
  }

  /** The stretch of `after` around its first difference from `before`. */
  change(before: string, after: string, length: number): Rich {
    const [old, now] = [this.safe(before), this.safe(after)];
    let same = 0;
    while (same < now.length && now[same] === old[same]) same++;
    const from = Math.max(0, Math.min(same - length / 3, now.length - length));
    return this.block(from > 0 ? `…${now.slice(from)}` : now, length + 1);
  }
}

export const lines = (parts: readonly (Rich | string | false | undefined)[]): Rich =>
  Format.join(
    parts.filter((part) => part !== false && part !== undefined),
    "\n",
  );
