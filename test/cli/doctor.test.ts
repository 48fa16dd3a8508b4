import { expect, test, vi } from "vitest";
import { doctor } from "../../src/cli/doctor.js";
import { DAY } from "../../src/time.js";
import { MARKETPLACES, publishing, startFake } from "../channels/marketplace/support.js";
import { wbToken } from "../fakes/wildberries.js";
import { writeConfig } from "../support/service.js";

async function run(shops, options = {}) {
  const { file } = await writeConfig({ shops });
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  const code = await doctor({ config: file, ...options });
  const output = log.mock.calls.join("\n");
  log.mockRestore();
  return { code, output };
}

const inDays = (days) => Math.floor((Date.now() + days * DAY) / 1_000) + 60;
const bits = (...numbers) => numbers.reduce((sum, bit) => sum + 2 ** bit, 0);

test("good credentials draw no warning, and nothing is published", async () => {
  const fakes = await Promise.all(MARKETPLACES.map((channel) => startFake(channel)));
  const lumera = Object.fromEntries(MARKETPLACES.map((channel, index) => [channel, fakes[index].settings]));
  const { code, output } = await run({ lumera }, { json: true });
  const reports = JSON.parse(output);
  expect([code, fakes.flatMap(publishing)]).toEqual([0, []]);
  expect(reports).toMatchObject([
    { shop: "lumera", channel: "wb", works: true, expiresAt: expect.any(String) },
    { channel: "ozon", works: true, expiresAt: new Date(fakes[1].expiresAt).toISOString() },
    { channel: "yandex", works: true, expiresAt: null },
  ]);
  expect(reports.flatMap(({ remarks }) => remarks).filter(({ level }) => level !== "ok")).toEqual([]);
});

test.each([
  [{ acc: 1 }, 0, /! This is a Base token: .* 5 requests an hour/],
  [{ s: bits(7) }, 0, /! It lacks the category "Buyers' chat"/],
  [{ s: bits(9) }, 1, /✗ It lacks the category "Feedbacks and questions"/],
  [{ s: bits(7, 9, 30) }, 1, /✗ The token is read-only/],
  [{ s: bits(3, 7, 9, 11) }, 0, /! Rights that it does not need: Prices and discounts, Buyers' returns\./],
  [{ exp: inDays(3) }, 0, /! It expires on .*days left: 3/],
  [{ exp: inDays(-1) }, 1, /✗ It expired on/],
])("a Wildberries token with %j", async (claims, code, words) => {
  const { settings } = await startFake("wb", { token: wbToken(claims) });
  expect(await run({ lumera: { wb: settings } })).toEqual({ code, output: expect.stringMatching(words) });
});

test.each([
  [
    "ozon",
    { subscription: "PREMIUM_LITE" },
    1,
    /✗ Reviews: .*Review Management or Premium Pro\. The shop now has: PREMIUM_LITE/,
  ],
  ["ozon", { roles: [{ name: "Read", methods: ["/v2/review/list"] }] }, 1, /no role for \/v1\/review\/comment\/create/],
  ["ozon", { roles: [{ name: "Admin", methods: ["/v1/product/import/prices"] }] }, 1, /does not need: Admin\./],
  ["yandex", { scopes: ["PRICING"] }, 1, /✗ It lacks the scope COMMUNICATION/],
  ["yandex", { scopes: ["ALL_METHODS"] }, 0, /does not need: ALL_METHODS/],
])("%s with %j", async (channel, account, code, words) => {
  const { settings } = Object.assign(await startFake(channel), account);
  expect(await run({ lumera: { [channel]: settings } })).toEqual({ code, output: expect.stringMatching(words) });
});

test.each(MARKETPLACES)(
  "%s: a wrong token is told from a platform that is down, and never printed",
  async (channel) => {
    const fake = await startFake(channel);
    const wrong = { ...fake.settings, [channel === "wb" ? "token" : "apiKey"]: "a-wrong-credential" };
    fake.fail({ path: /./, status: 401, message: "bad a-wrong-credential" });
    const refused = await run({ lumera: { [channel]: wrong } }, { language: "ru" });
    expect(refused).toEqual({
      code: 1,
      output: expect.stringMatching(/НЕ РАБОТАЕТ\n {2}✗ .* не принимает .*\[hidden\]/),
    });
    fake.fail({ path: /./, status: 500 });
    expect((await run({ lumera: { [channel]: fake.settings } })).output).toMatch(/Try again later/);
  },
);

test("a shop without tokens is explained", async () => {
  expect(await run({ lumera: {} })).toEqual({ code: 0, output: expect.stringMatching(/^lumera: no tokens/) });
});
