import { KIND_NAMES } from "../check/messages.js";
import type { Finding, Language } from "../check/types.js";
import { marked, paint, printable } from "./check-terminal.js";
import type { Example, Summary } from "./trial-tally.js";

const CONTEXT = 40;
const SHOWN_VALUES = 30;
const BAR_WIDTH = 30;

const WORDS = {
  ru: {
    checked: "Проверено ответов",
    held: "Было бы задержано",
    empty: "Строк без ответа",
    unreadable: "Не прочитано строк",
    row: "строка",
    reasons: "Причины",
    found: "Найдено то, чего нет в словарях",
    advice: "Если это ваши контакты и коды, внесите их в словари: --save ПАПКА запишет готовые файлы.",
    saved: "Удалите из этих файлов всё чужое, а остальное перенесите в словари",
  },
  en: {
    checked: "Replies checked",
    held: "Would have been held",
    empty: "Rows with no reply",
    unreadable: "Rows not read",
    row: "row",
    reasons: "Reasons",
    found: "Found, and not in the lists",
    advice: "If these contacts and codes are yours, list them: --save FOLDER writes the files.",
    saved: "Delete whatever is not yours from these files, and move the rest to your lists",
  },
};

export function describeTrial(summary: Summary, saved: readonly string[], language: Language): string {
  const words = WORDS[language];
  const { checked, held, reasons, found } = summary;
  const lines = [
    `${words.checked}: ${checked}`,
    paint("bold", `${words.held}: ${held} (${((held / checked || 0) * 100).toFixed(1)}%)`),
  ];
  for (const count of ["empty", "unreadable"] as const)
    if (summary[count] > 0) lines.push(`${words[count]}: ${summary[count]}`);
  for (const { row, message } of summary.errors) lines.push(`  ${words.row} ${row}: ${printable(message)}`);

  if (reasons.length > 0) lines.push("", paint("bold", words.reasons));
  for (const { kind, code, replies, examples } of reasons) {
    // A message may quote its own row's value, and then it cannot head the others.
    const messages = new Set(examples.map(({ finding }) => printable(finding.message)));
    const shared =
      messages.size === 1 && (replies === examples.length || examples.every(({ finding }) => !quotesRow(finding)));
    const title = KIND_NAMES[kind][language] + (shared ? `: ${[...messages][0]}` : "");
    lines.push(`${String(replies).padStart(6)}  ${title} ${paint("dim", `[${code}]`)}`);
    for (const example of examples) {
      lines.push(`          ${words.row} ${example.row}: ${excerpt(example)}`);
      if (!shared) lines.push(`            ${paint("dim", printable(example.finding.message))}`);
    }
  }

  if (found.length > 0) {
    lines.push("", paint("bold", words.found));
    for (const { dictionary, value, replies } of found.slice(0, SHOWN_VALUES)) {
      lines.push(`${String(replies).padStart(6)}  ${dictionary.padEnd(12)} ${printable(value)}`);
    }
    if (found.length > SHOWN_VALUES) lines.push(`        … +${found.length - SHOWN_VALUES}`);
    lines.push("", saved.length > 0 ? `${words.saved}: ${saved.join(", ")}` : words.advice);
  }
  return lines.join("\n");
}

const quotesRow = ({ message, text, value = text, params = {} }: Finding): boolean =>
  [text, value, ...Object.values(params)].some((part) => message.includes(String(part)));

function excerpt({ text, finding }: Example): string {
  const from = Math.max(0, finding.start - CONTEXT);
  const end = Math.min(finding.end, finding.start + 2 * CONTEXT);
  const part = text
    .slice(from, end + CONTEXT)
    .replace(/\s/g, " ")
    .toWellFormed();
  const shown = marked(part, [{ ...finding, start: finding.start - from, end: end - from }]);
  return `${from > 0 ? "…" : ""}${shown}${end + CONTEXT < text.length ? "…" : ""}`;
}

/** Drawn on standard error, and only for a person. A share of 1 wipes it. */
export function progressBar(): (share: number) => void {
  let shown = -1;
  return (share) => {
    const percent = Math.floor(share * 100);
    if (!process.stderr.isTTY || percent === shown) return;
    shown = percent;
    const bar = "█".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
    process.stderr.write(share >= 1 ? "\r\x1b[K" : `\r${bar} ${percent}%`);
  };
}
