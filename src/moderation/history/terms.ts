import { stemmer } from "@orama/stemmers/russian";
import { phoneFromDigits } from "../../check/canonical.js";
import { render } from "../../check/render/index.js";
import type { Content } from "../../gate/draft.js";
import { channelOf } from "../../gate/gate.js";
import type { DraftRow } from "../../store/schema.js";
import { kindsIn } from "../scope.js";

// Both databases get ready-made terms, so that neither's locale or tokenizer has a say in what matches.

const LONGEST_WORD = 24;
/** PostgreSQL takes a megabyte of terms a row. */
export const MOST_WORDS = 10_000;
/** A shorter beginning would match nearly everything, slowly, so it has to be the whole word. */
const SHORTEST_PREFIX = 3;
const LOCAL_DIGITS = 7;

const WORD = /[\p{L}\p{N}]+/gu;
const PHONE = /\+?\d(?:[ \u00a0().\-‐-―]{0,3}\d){4,14}/g;
/** What is invisible, and the stress mark. */
const IGNORED = /\p{Default_Ignorable_Code_Point}|(?<=[а-я])\u0301/giu;

export const fold = (text: string): string =>
  text.replace(IGNORED, "").normalize("NFKC").toLowerCase().replaceAll("ё", "е");

const clipped = (word: string): string =>
  word.length > LONGEST_WORD ? [...word].slice(0, LONGEST_WORD).join("") : word;
const wordsIn = (folded: string): string[] => folded.match(WORD)?.map(clipped) ?? [];

/** A number's digits however it was spaced, without Russia's +7 or 8. */
function digitsOf(written: string): string {
  const digits = written.replace(/\D/g, "");
  const phone = phoneFromDigits(digits, written.startsWith("+"));
  return /^\+7\d{10}$/.test(phone) ? phone.slice(2) : digits;
}

export function addWords(words: Set<string>, text: string): void {
  const folded = fold(text);
  for (const word of wordsIn(folded)) words.add(word);
  for (const written of folded.match(PHONE) ?? []) {
    const digits = digitsOf(written);
    words.add(digits);
    if (digits.length === 10) words.add(digits.slice(-LOCAL_DIGITS));
  }
}

const leavesOf = (value: unknown): unknown[] =>
  typeof value === "object" && value !== null ? Object.values(value).flatMap(leavesOf) : [value];

/** Whatever a person may remember of one version: the reply, the buyer's words, the product, what was found. */
export function searchableText(channel: DraftRow["channel"], content: Content): string {
  const parts: unknown[] = [
    content.source,
    content.subject?.product,
    content.subject?.author,
    ...(content.approvals ?? []),
  ];
  parts.push(...Object.values(content.target), ...content.findings.map(({ value }) => value));
  if (channel === "action") parts.push(content.operation, leavesOf(content.payload).join("\n"));
  for (const field of channelOf(channel as never).fields(content)) {
    if (field.type === "text") parts.push(render(field.text, field.format ?? "plain").text);
    else parts.push("url" in field ? field.url : "value" in field && field.value);
  }
  return parts.filter(Boolean).join("\n");
}

/** A filter's value as a term. No word has an underscore, so no search can match one by accident. */
export const facet = (name: "shop" | "channel" | "status" | "verdict" | "reason" | "person", value: string): string =>
  `_${name}_${name === "shop" || name === "person" ? Buffer.from(value).toString("hex") : value}`;

export const isFacet = (term: string): boolean => term.startsWith("_");

export function facetsOf({ shop, channel, status, verdict, reasons, decidedBy }: DraftRow): string[] {
  return [
    facet("shop", shop),
    facet("channel", channel),
    facet("status", status),
    facet("verdict", verdict),
    ...kindsIn(reasons).map((kind) => facet("reason", kind)),
    ...(decidedBy === null ? [] : [facet("person", decidedBy)]),
  ];
}

/** Met by any one of its terms. */
export interface Condition {
  terms: readonly string[];
  prefix?: boolean;
}

/** The stemmer leaves "ан" of "Анна" and "мар" of "Мария", which begin too many other words. */
const SHORTEST_STEM = 4;

function withoutEnding(word: string): string {
  if (!/^[а-я]+$/.test(word)) return word;
  return word.slice(0, Math.max(stemmer(word).length, Math.min(SHORTEST_STEM, word.length - 1), SHORTEST_PREFIX));
}

/** What a person typed into the search box, as conditions that must all be met. */
export function parseSearch(typed: string): Condition[] {
  const conditions: Condition[] = [];
  const rest = fold(typed).replace(/(?<![\p{L}\d])\+?\d[\d ().\-‐-―]{3,}\d(?![\p{L}\d])/gu, (written) => {
    const digits = digitsOf(written);
    if (digits.length < 5 || digits.length > 15) return written;
    // "8 916 555" is the beginning of a phone, and "89165551" may be an article.
    const national = digits.length < 10 && /^[78]/.test(digits) ? [digits.slice(1)] : [];
    conditions.push({ terms: [digits, ...national], prefix: true });
    return " ";
  });
  // A finding's value has no scheme, and the text may have none either.
  for (const word of new Set(wordsIn(rest.replace(/https?:\/\/(?:www\.)?/g, "")))) {
    conditions.push({ terms: [withoutEnding(word)], prefix: word.length >= SHORTEST_PREFIX });
  }
  return conditions;
}
