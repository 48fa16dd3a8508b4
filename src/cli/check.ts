import { createReadStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import {
  type ChannelName,
  type CheckInput,
  type Firewall,
  type Format,
  InputError,
  MAX_TEXT_LENGTH,
} from "../check/types.js";
import { loadFirewall } from "../index.js";
import type { CommonOptions } from "./check-commands.js";
import { checkRecord, lineBatches, parseLine, refuseGarbled } from "./check-lines.js";
import { marked, paint, printable, printableJson, reasonLine } from "./check-terminal.js";

export interface CheckOptions extends CommonOptions {
  channel: ChannelName;
  /** A JSONL line with no channel takes `channel` only if it was asked for: the rules differ. */
  channelGiven?: boolean;
  format: Format;
  source?: string;
  jsonl?: boolean;
}

const WORDS = {
  ru: {
    pass: "Можно публиковать",
    hold: "Задержано",
    noText: 'Нет текста. Например: replywall check "Спасибо за отзыв!"',
  },
  en: {
    pass: "Passed",
    hold: "Held",
    noText: 'No text given. For example: replywall check "Thank you for the review!"',
  },
};

export async function run(argument: string | undefined, options: CheckOptions): Promise<number> {
  const { channel, format, source, language } = options;
  const words = WORDS[language];
  if (argument === undefined && process.stdin.isTTY && !options.jsonl) throw new Error(words.noText);
  const firewall = await loadFirewall(options);
  if (options.jsonl)
    return checkLines(firewall, argument, { ...(options.channelGiven && { channel }), format, source });

  const text = argument ?? (await readInput());
  if (argument === undefined && text === "") throw new Error(words.noText);
  const verdict = firewall.check({ channel, format, text, source });
  if (options.json) console.log(printableJson(verdict));
  else if (verdict.action === "pass") console.log(paint(["green", "bold"], `✓ ${words.pass}`));
  else {
    const reasons = verdict.findings.map((finding) => `  ${reasonLine(finding, language)}`);
    console.log(
      [paint(["red", "bold"], `✗ ${words.hold}`), "", marked(text, verdict.findings), "", ...reasons].join("\n"),
    );
  }
  return verdict.action === "pass" ? 0 : 1;
}

/** Stops once there is more than the check would take. */
async function readInput(): Promise<string> {
  let text = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    text += chunk;
    if (text.length > MAX_TEXT_LENGTH + 2) break;
  }
  refuseGarbled(text, "text");
  return text.replace(/^\ufeff|\r?\n$/g, "");
}

/** One line out for each line in. A line that cannot be checked counts as held, and the rest go on. */
async function checkLines(
  firewall: Firewall,
  file: string | undefined,
  defaults: Partial<CheckInput>,
): Promise<number> {
  let number = 0;
  let exitCode = 0;
  const answer = (line: string | undefined): string => {
    number++;
    if (line?.trim() === "") return "";
    let id = "null";
    try {
      const record = parseLine(line);
      id = idText(record.id, line as string);
      const { action, findings } = checkRecord(firewall, record, defaults);
      if (action === "pass") return `{"id":${id},"action":"pass","findings":[]}\n`;
      exitCode = 1;
      return `{"id":${id},"action":"hold","findings":${printableJson(findings)}}\n`;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      exitCode = 1;
      const { code, field, message } = error;
      console.error(`line ${number}: ${printable(message)}`);
      return `{"id":${id},"action":"hold","findings":[],"error":${printableJson({ line: number, code, field, message })}}\n`;
    }
  };
  const input = file === undefined || file === "-" ? process.stdin : createReadStream(file);
  async function* answers(): AsyncGenerator<string> {
    for await (const lines of lineBatches(input)) yield lines.map(answer).join("");
  }
  try {
    await pipeline(answers, process.stdout, { end: false });
  } catch (error) {
    // The reader has left, as `head` does; what it did not wait for was not checked.
    if ((error as NodeJS.ErrnoException).code === "EPIPE") return 2;
    throw error;
  }
  return exitCode;
}

/** A 64-bit id goes back with the digits it came with, which a JavaScript number would round. */
function idText(id: unknown, line: string): string {
  if (typeof id === "number" && Math.abs(id) > Number.MAX_SAFE_INTEGER) {
    const written = Array.from(line.matchAll(/"id"\s*:\s*(-?\d+)/g), (match) => match[1]).find(
      (digits) => Number(digits) === id,
    );
    if (written) return written;
  }
  return typeof id === "number" ? JSON.stringify(id) : printableJson(id ?? null);
}
