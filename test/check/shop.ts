import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createFirewall } from "../../src/check/firewall.js";
import { DICTIONARIES, type DictionaryName, type Entry, type Snapshot } from "../../src/check/snapshot.js";
import type { ChannelName, CheckInput, FirewallOptions, Format } from "../../src/check/types.js";
import { loadFirewall } from "../../src/index.js";

export const pathTo = (name: string) => fileURLToPath(new URL(name, import.meta.url));

export const NOW = Date.parse("2027-01-02T12:00:00+03:00");

/** The reference shop. */
export const shop = await loadFirewall({ dictionaries: pathTo("../fixtures/shop") });

/** A shop with only the given entries. */
export function shopWith(
  lists: Partial<Record<DictionaryName, (string | Entry)[]>>,
  options: Partial<FirewallOptions> = {},
) {
  const entries = Object.fromEntries(
    DICTIONARIES.map((name) => [
      name,
      (lists[name] ?? []).map((row) => (typeof row === "string" ? { value: row } : row)),
    ]),
  ) as unknown as Snapshot["entries"];
  return createFirewall({ version: "test", entries }, { now: () => NOW, ...options });
}

/** Each finding's code and the text that it marks. */
export const marks = (text: string, input: Partial<CheckInput> = {}, firewall = shop) =>
  firewall.check({ channel: "wb", text, ...input }).findings.map((finding) => [finding.code, finding.text]);

export const readLines = (path: string) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/**
 * A table has one draft a line, under a "# kind" heading: `[channel[/format]> ]text[ <= the buyer's words]`, with \n
 * for a line break.
 */
export function readTable(name: string) {
  let kind = "";
  return readFileSync(pathTo(`tables/${name}`), "utf8")
    .split("\n")
    .flatMap((line) => {
      if (line.startsWith("# ")) kind = line.slice(2);
      if (!line || line.startsWith("# ")) return [];
      const [, channel = "wb", format, rest = ""] =
        /^(?:(telegram|web|ozon|yandex)(?:\/([\w-]+))?> )?(.*)$/.exec(line) ?? [];
      const [text = "", source] = rest.replaceAll("\\n", "\n").split(" <= ");
      return [
        { kind, line, input: { channel: channel as ChannelName, format: format as Format | undefined, text, source } },
      ];
    });
}
