import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadFirewall } from "../../src/index.js";
import { NOW, pathTo, readLines, readTable, shop } from "./shop.js";

// Every draft here is model-written and model-labelled.

test.each(readTable("held.txt"))("$kind: $line", ({ kind, input }) => {
  expect(shop.check(input).findings.map((finding) => finding.kind)).toContain(kind);
});

test.each(readTable("honest.txt"))("passes: $line", ({ input }) => {
  expect(shop.check(input).findings).toEqual([]);
});

const wrongVerdicts = (firewall, cases) =>
  cases.flatMap(({ id, expect: label, channel, format, text, source }) => {
    const { action, findings } = firewall.check({ channel, format, text, source });
    return action === label && !findings.some(({ code }) => code === "rule.check-failed") ? [] : [id];
  });

test.each(["drafts.jsonl", "peer-bugs.jsonl"])("%s gets its labels", (name) => {
  expect(wrongVerdicts(shop, readLines(pathTo(`../fixtures/${name}`)))).toEqual([]);
});

describe("other shops", () => {
  test.each(readdirSync(pathTo("shops")))("%s gets its labels", async (name) => {
    const firewall = await loadFirewall({ dictionaries: pathTo(`shops/${name}/dictionaries`), now: () => NOW });
    expect(wrongVerdicts(firewall, readLines(pathTo(`shops/${name}/drafts.jsonl`)))).toEqual([]);
  });
});

const reference = process.env.REPLYWALL_REFERENCE;
test.skipIf(!reference)("at most 0.05% of real replies are held", () => {
  const replies = readLines(`${reference}/cases/real-replies.jsonl`);
  expect(wrongVerdicts(shop, replies).length / replies.length).toBeLessThanOrEqual(0.0005);
});
