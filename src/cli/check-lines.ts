import type { Readable } from "node:stream";
import { type CheckInput, type Firewall, InputError, type Verdict } from "../check/types.js";

/** Room for the longest draft and source with every character escaped. A longer line is dropped as it arrives. */
const MAX_LINE_LENGTH = 1024 * 1024;

/** A stream's lines, a chunk's worth at a time. `undefined` stands for a line that was too long to keep. */
export async function* lineBatches(input: Readable): AsyncGenerator<(string | undefined)[]> {
  let rest: string | undefined = "";
  for await (const chunk of input.setEncoding("utf8") as AsyncIterable<string>) {
    const lines: (string | undefined)[] = chunk.split("\n");
    lines[0] = rest === undefined || rest.length > MAX_LINE_LENGTH ? undefined : rest + lines[0];
    rest = lines.pop();
    yield lines;
  }
  if (rest !== "") yield [rest];
}

/** Throws `InputError` unless the line is one JSON object. */
export function parseLine(line: string | undefined): Record<string, unknown> {
  if (line === undefined)
    throw new InputError("input.too-long", "line", `The line is longer than ${MAX_LINE_LENGTH} characters.`);
  let parsed: unknown;
  try {
    parsed = JSON.parse(line.trim());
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
