import type { Unanswered } from "replywall/client";
import { type Answer, type Desk, idOf } from "./answer.js";
import type { Settings } from "./settings.js";

export type Tally = Record<Answer["outcome"] | "failed", number>;

const WORDS = {
  ru: {
    review: "отзывы",
    question: "вопросы",
    passed: "прошли проверку",
    held: "ждут человека",
    taken: "уже с ответом",
    failed: "с ошибкой",
    wouldPass: "будет отправлен",
    wouldHold: "будет ждать человека",
    nothing: "новых нет",
    unwritten: "без шаблона и модели оставлено",
  },
  en: {
    review: "reviews",
    question: "questions",
    passed: "passed",
    held: "wait for a person",
    taken: "already answered",
    failed: "failed",
    wouldPass: "would be sent",
    wouldHold: "would wait for a person",
    nothing: "nothing new",
    unwritten: "left alone for want of a template or a model",
  },
} as const;

const PROGRESS_MS = 2_000;

/** A buyer's words must not steer the terminal or pass for the bot's own lines. */
const oneLine = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]+/gu, " ");

export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? `${error.message}: ${error.cause.message}` : error.message;
}

/** What the bot says about one desk. */
export class Report {
  private readonly words: (typeof WORDS)[Settings["language"]];
  private readonly label: string;
  private readonly lastSaid = new Map<string, string>();
  private progressAt = 0;

  constructor(
    { shop, channel, kind }: Desk,
    language: Settings["language"],
    private readonly print: (line: string) => void,
  ) {
    this.words = WORDS[language];
    this.label = `${shop}, ${channel}, ${this.words[kind]}`;
  }

  found(count: number, unwritten: number): void {
    if (count === 0 && this.progressAt === 0) this.once("idle", this.words.nothing);
    if (unwritten > 0) this.once("unwritten", `${this.words.unwritten}: ${unwritten}`);
  }

  progress(tally: Tally, total: number, last: boolean): void {
    if (!last && Date.now() - this.progressAt < PROGRESS_MS) return;
    this.progressAt = Date.now();
    const counts = Object.entries(tally).filter(([, count]) => count > 0);
    const done = counts.reduce((sum, [, count]) => sum + count, 0);
    const parts = counts.map(([outcome, count]) => `${this.words[outcome as keyof Tally]}: ${count}`);
    this.print(`${this.label}: ${done}/${total}${parts.length > 0 ? ` (${parts.join(", ")})` : ""}`);
  }

  preview(item: Unanswered, { outcome, text, findings }: Answer): void {
    const stars = "★".repeat(item.subject.rating ?? 0);
    const lines = [
      `${this.label}: ${idOf(item)} ${stars && `${stars} `}${outcome === "held" ? this.words.wouldHold : this.words.wouldPass}`,
      `  < ${item.source ?? ""}`,
      `  > ${text}`,
      ...findings.map(({ text, message }) => `  ! ${text}: ${message}`),
    ];
    this.print(lines.map(oneLine).join("\n"));
  }

  failure(error: unknown): void {
    this.once("failure", describeError(error));
  }

  recovered(): void {
    this.lastSaid.delete("failure");
  }

  /** A state that lasts is said when it changes, not at every poll. */
  private once(topic: string, text: string): void {
    if (this.lastSaid.get(topic) !== text) this.print(`${this.label}: ${oneLine(text)}`);
    this.lastSaid.set(topic, text);
  }
}
