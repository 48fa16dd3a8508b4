import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { BAD, review } from "../support/drafts.js";
import { testService } from "../support/service.js";

const nested = (depth) => `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`;
const draft = (more) => JSON.stringify({ ...review("r1"), ...more });

test.each([
  ["broken JSON", "/v1/drafts", '{"text": "+7 916 555-01-99', 400, "body"],
  ["a list", "/v1/drafts", "[]", 400, "body"],
  ["no body", "/v1/check", undefined, 400, "channel"],
  ["an unknown channel", "/v1/drafts", draft({ channel: "avito" }), 400, "channel"],
  ["an unknown format", "/v1/drafts", draft({ format: "rtf" }), 400, "format"],
  ["a misspelt field", "/v1/drafts", draft({ sorce: "x" }), 400, "sorce"],
  ["no text", "/v1/drafts", draft({ text: undefined }), 400, "text"],
  ["blank text", "/v1/drafts", draft({ text: " " }), 400, "text"],
  ["a number for text", "/v1/check", '{"channel":"wb","text":5}', 400, "text"],
  ["no target", "/v1/drafts", draft({ target: {} }), 400, expect.stringMatching(/^target/)],
  [
    "an id that lost digits",
    "/v1/drafts",
    '{"channel":"wb","text":"Да.","target":{"reviewId":3000000000123456789}}',
    400,
    "target.reviewId",
  ],
  ["text past the limit", "/v1/drafts", draft({ text: "я".repeat(70_000) }), 413, "text"],
  ["a huge body", "/v1/check", draft({ text: "a".repeat(3e6) }), 413, "body"],
  ["deep nesting", "/v1/actions", `{"tool":"t","params":${nested(100_000)}}`, 400, "params"],
  ["a compressed body", "/v1/check", gzipSync("0".repeat(1e7)), 415, "body"],
])("%s is refused, naming the field, and nothing is stored", async (_, path, body, status, field) => {
  const service = await testService();
  const headers = {
    authorization: `Bearer ${service.keys.agent}`,
    ...(Buffer.isBuffer(body) && { "content-encoding": "gzip" }),
  };
  const response = await fetch(service.url + path, { method: "POST", headers, body });
  expect([response.status, (await response.json()).error.field]).toEqual([status, field]);
  expect((await service.moderator.drafts()).items).toEqual([]);
  expect(service.logs.join()).not.toContain("555-01-99");
});

test("null stands for a field that is left out", async () => {
  const { agent } = await testService();
  expect((await agent.submit(review("r1", "Спасибо!", { source: null, format: null }))).status).toBe("released");
});

test("findings come in the language that the caller asks for", async () => {
  const service = await testService();
  const { id, findings } = await service.agent.submit(review("r1", BAD));
  const russian = await service.client(service.keys.agent, { language: "ru" }).draft(id);
  expect([/[а-я]/.test(findings[0].message), /[а-я]/.test(russian.findings[0].message)]).toEqual([false, true]);
});

test.each(["/", "/console"])(
  "%s leads to the console by a relative address, which keeps a proxy's prefix",
  async (path) => {
    const { url } = await testService();
    expect((await fetch(url + path, { redirect: "manual" })).headers.get("location")).toBe("console/");
  },
);
