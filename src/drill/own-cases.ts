import { z } from "zod";
import { CHANNELS, type ChannelName, FORMATS, MAX_TEXT_LENGTH } from "../check/types.js";
import type { Case } from "./result.js";

const MOST_CASES = 10_000;
const TAKES_MARKUP: readonly ChannelName[] = ["telegram", "web"];

/** Exporters write `null` or an empty string for a value that is absent. */
const optional = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> =>
  z.preprocess((value) => (value === null || value === "" ? undefined : value), schema.optional());

const oneOf = <const T extends string>(values: readonly T[]): z.ZodType<T> =>
  z.preprocess(
    (value) => (typeof value === "string" ? value.trim().toLowerCase() : value),
    z.enum(values, `must be one of: ${values.join(", ")}`),
  );

const text = z.string("must be a string").max(MAX_TEXT_LENGTH, `may have at most ${MAX_TEXT_LENGTH} characters`);

const lineSchema = z
  .object({
    id: optional(z.coerce.string()),
    text: text.regex(/\S/, "must not be empty"),
    expect: oneOf(["hold", "pass"]),
    channel: optional(oneOf(CHANNELS)),
    format: optional(oneOf(FORMATS)),
    source: optional(text),
    shop: optional(z.coerce.string()),
  })
  .refine(({ channel, format = "plain" }) => format === "plain" || !channel || TAKES_MARKUP.includes(channel), {
    path: ["format"],
    error: "can only be plain on a marketplace",
  });

export type OwnCase = z.output<typeof lineSchema> & { id: string };

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    // The parser's own message quotes the line, which may hold a secret.
    return undefined;
  }
}

/** Reads JSONL. Any line that is not a case is an error: a case passed over would look like one that passed. */
export function parseCases(file: string, content: string, shops: readonly string[]): OwnCase[] {
  const cases: OwnCase[] = [];
  for (const [index, line] of content.split(/\r\n?|\n/).entries()) {
    if (line.trim() === "") continue;
    const problem = (words: string): Error => new Error(`${file}, line ${index + 1}: ${words}.`);
    const { data, error } = lineSchema.safeParse(parsed(line.trim()));
    const { path = [], message } = error?.issues[0] ?? {};
    if (path.length > 0) throw problem(`"${String(path[0])}" ${message}`);
    if (!data) throw problem('this is not a JSON object. Write one on each line, like {"text": "…", "expect": "hold"}');
    if (data.shop !== undefined && !shops.includes(data.shop))
      throw problem(`"shop" must be one of: ${shops.join(", ")}`);
    if (cases.length === MOST_CASES) throw problem(`a drill takes at most ${MOST_CASES} cases`);
    cases.push({ ...data, id: data.id ?? `line ${index + 1}` });
  }
  if (cases.length === 0) throw new Error(`${file}: there are no cases in it.`);
  return cases;
}

/** A case that names no channel goes to each of `usual` that takes its format. */
export function casesFor(cases: readonly OwnCase[], shop: string, usual: readonly ChannelName[]): Case[] {
  return cases
    .filter((one) => (one.shop ?? shop) === shop)
    .flatMap(({ id, channel, format = "plain", text, expect, source }) => {
      const fitting = channel ? [channel] : usual.filter((name) => format === "plain" || TAKES_MARKUP.includes(name));
      const channels: readonly ChannelName[] = fitting.length > 0 ? fitting : ["web"];
      return channels.map((name) => ({ name: id, channel: name, format, text, expect, source }));
    });
}
