import { styleText } from "node:util";
import { KIND_NAMES } from "../check/messages.js";
import type { Finding, Language } from "../check/types.js";

/** Controls that would drive the terminal, and characters that hide or reorder text. Emoji keep their joiners. */
const UNSAFE = /[^\P{Cc}\n\t]|[^\P{Cf}\u200d]|[\u{e0100}-\u{e01ef}\u2028\u2029]/gu;

export function printable(text: string): string {
  return text.replace(
    UNSAFE,
    (character) => `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`,
  );
}

/** JSON that is safe to print too: `JSON.stringify` leaves the C1 controls as they are. */
export function printableJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, undefined, indent).replace(
    /[\x7f-\x9f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );
}

export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

/** The draft with each finding in brackets, so that the marks survive a pipe. */
export function marked(text: string, findings: readonly Finding[]): string {
  let out = "";
  let done = 0;
  for (const { start, end } of findings.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const from = Math.max(start, done);
    if (end <= from) continue;
    out += printable(text.slice(done, from)) + paint(["red", "bold"], `⟦${printable(text.slice(from, end))}⟧`);
    done = end;
  }
  return out + printable(text.slice(done));
}

export function reasonLine({ kind, code, message, target }: Finding, language: Language): string {
  const leads = target && !message.includes(target) ? ` → ${target}` : "";
  return `${paint("bold", KIND_NAMES[kind][language])}: ${printable(message + leads)} ${paint("dim", `[${code}]`)}`;
}
