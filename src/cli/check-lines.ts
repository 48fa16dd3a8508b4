import type { Readable } from "node:stream";
import { type CheckInput, type Firewall, InputError, type Verdict } from "../check/types.js";

/** Room for the longest draft and source with every character escaped. A longer line is dropped as it arrives. */
const MAX_LINE_LENGTH = 1024 * 1024;

/** A stream's lines, a chunk's worth at a time. `undefined` stands for a line that was too long to keep. */
export async function* lineBatches(input: Readable): AsyncGenerator<(string | undefined)[]> {
  let rest: string | undefined = "";
  // Not `setEncoding`: this decoder reads Cyrillic faster.
  const decoder = new TextDecoder();
  for await (const chunk of input as AsyncIterable<Uint8Array>) {
    const lines: (string | undefined)[] = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = rest === undefined || rest.length > MAX_LINE_LENGTH ? undefined : rest + lines[0];
    rest = lines.pop();
    yield lines;
  }
  if (rest !== "") yield [rest];
}

/** Words in another encoding decode to replacement characters, in which the check would find nothing to hold. */
export function refuseGarbled(text: string, field: string): void {
  if (text.includes("\ufffd\ufffd"))
    throw new InputError("input.invalid", field, `The ${field} is not in UTF-8. Save it as UTF-8.`);
}

/** Throws `InputError` unless the line is one JSON object. */
export function parseLine(line: string | undefined): Record<string, unknown> {
  if (line === undefined)
    throw new InputError("input.too-long", "line", `The line is longer than ${MAX_LINE_LENGTH} characters.`);
  refuseGarbled(line, "line");
  let parsed: unknown;
  try {
    parsed = JSON.parse(line);
  } catch {
    // The parser's own message quotes the line, which may hold a secret.
    throw new InputError(
      "input.invalid",
      "line",
      "The line is not valid JSON. Write one object on each line, in UTF-8.",
    );
  }
  if (typeof parsed === "object" && parsed !== null && !Array.isArray(parsed)) return parsed as Record<string, unknown>;
  throw new InputError("input.invalid", "line", 'The line must be an object, like {"channel": "wb", "text": "…"}.');
}

/** The check validates the fields. Exporters write `null` or an empty string for one that is absent. */
export function checkRecord(
  firewall: Firewall,
  record: Record<string, unknown>,
  defaults: Partial<CheckInput>,
): Verdict {
  return firewall.check({
    channel: record.channel || defaults.channel,
    format: record.format || defaults.format,
    text: record.text,
    source: record.source ?? defaults.source,
  } as CheckInput);
}
