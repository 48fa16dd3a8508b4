import { describe, expect, test } from "vitest";
import { DIALECTS, moderationService } from "./service.js";

const EXPIRED = "Спасибо за отзыв! Ваш промокод LETO20.";
const many = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

describe.each(DIALECTS)("on %s", (dialect) => {
  test("holds for one value are one row, and rows come most urgent first, page by page", async () => {
    const { moderator, reply, agent } = await moderationService({ dialect });
    await many(30, (index) => reply(`${EXPIRED} ${"!".repeat(index)}`, { subject: { rating: 5 } }));
    const angry = await reply("Звоните 8 916 555-01-99.", { subject: { rating: 1 } });
    const chat = await agent.submit({ channel: "web", target: { chatId: "1" }, text: EXPIRED });
    await reply("Спасибо!");

    const { items, summary } = await moderator.queue();
    expect(items.map(({ size }) => size)).toEqual([1, 1, 30]);
    expect(items.slice(0, 2).map(({ draft }) => draft.id)).toEqual([chat.id, angry.id]);
    expect(summary).toMatchObject({
      held: 32,
      unknown: 0,
      shops: { lumera: 32 },
      channels: { wb: 31, web: 1 },
      reasons: { promo: 31, phone: 1 },
    });

    const first = await moderator.queue({ limit: 2 });
    const second = await moderator.queue({ limit: 2, after: first.next });
    expect([[...first.items, ...second.items], second.next]).toEqual([items, null]);
    const filtered = await moderator.queue({ channel: "wb", reason: "promo" });
    expect(filtered.items).toEqual([items[2]]);
    expect(filtered.summary).toMatchObject({
      held: 30,
      channels: { wb: 30, web: 1 },
      reasons: { promo: 30, phone: 1 },
    });

    expect((await moderator.queueSummary()).revision).toBe(summary.revision);
    await moderator.reject(angry.id, { version: 1 });
    expect((await moderator.queueSummary()).revision).not.toBe(summary.revision);
  });

  test("a group's decision covers only what the person was shown", async () => {
    const { moderator, owner, reply } = await moderationService({ dialect });
    const drafts = await many(120, () => reply(EXPIRED));
    const [{ group }] = (await moderator.queue()).items;
    const late = await reply(EXPIRED);
    await owner.reject(drafts[0].id, { version: 1 });

    expect(await moderator.decideGroup({ group, decision: "approve", reason: "extended" })).toMatchObject({
      decided: 119,
    });
    expect((await moderator.queue()).items).toMatchObject([{ draft: { id: late.id }, size: 1 }]);
    expect(await moderator.draft(drafts[1].id)).toMatchObject({
      status: "released",
      decidedBy: "moderator",
      text: EXPIRED,
    });
    expect((await moderator.trail(drafts[1].id)).steps.at(-1)).toMatchObject({ action: "approve", reason: "extended" });
    expect(await moderator.decideGroup({ group, decision: "reject" })).toEqual({ decided: 0, results: [] });
  });
});

test("one fix is fitted to each draft of a group, and one that it does not fit stays held", async () => {
  const { moderator, reply } = await moderationService();
  const drafts = [
    await reply(EXPIRED),
    await reply("Промокод LETO20 ваш. Ждём снова!"),
    await reply("Ваш промокод LETO20."),
  ];
  const [{ group, draft }] = (await moderator.queue()).items;
  const { recipe } = (await moderator.fixes(draft.id)).fixes.find((fix) => fix.recipe.method === "sentence");
  const { decided, results } = await moderator.decideGroup({ group, decision: "fix", recipe });
  expect([decided, results[2]]).toMatchObject([2, { id: drafts[2].id, status: "held", error: { code: "fix.unfit" } }]);
  const texts = await Promise.all(drafts.map(async ({ id }) => (await moderator.draft(id)).text));
  expect(texts).toEqual(["Спасибо за отзыв!", "Ждём снова!", "Ваш промокод LETO20."]);
});

test("a recipe cannot put in what the check would hold", async () => {
  const { moderator, reply } = await moderationService();
  const [draft] = await many(2, () => reply(EXPIRED));
  const [{ group }] = (await moderator.queue()).items;
  await moderator.decideGroup({ group, decision: "fix", recipe: { method: "replace", with: { LETO20: "SALE70" } } });
  expect((await moderator.draft(draft.id)).text).not.toContain("SALE70");
});

test("another shop's queue, group, history and figures are out of reach", async () => {
  const service = await moderationService({ shops: { lumera: {}, other: {} } });
  const [draft] = await many(2, () => service.reply(EXPIRED));
  const [{ group }] = (await service.moderator.queue()).items;
  const stranger = service.client(await service.key("owner", { name: "stranger", shops: ["other"] }));
  expect(await stranger.queue()).toMatchObject({ items: [], summary: { held: 0 } });
  expect((await stranger.queueSummary()).shops).toEqual({});
  expect((await stranger.decideGroup({ group, decision: "reject" })).results).toEqual([]);
  expect((await stranger.history({ q: draft.id })).items).toEqual([]);
  expect((await stranger.dashboard()).totals.held).toBe(0);
  await expect(stranger.trail(draft.id)).rejects.toMatchObject({ status: 404 });
  await expect(stranger.fixes(draft.id)).rejects.toMatchObject({ status: 404 });
  await expect(stranger.dictionary("phones", { shop: "lumera" })).rejects.toMatchObject({ status: 403 });
});

test("tool calls are never one row", async () => {
  const params = { type: "object", properties: { note: { type: "string" }, amount: { type: "number" } } };
  const service = await moderationService({
    shops: { lumera: { scenarios: { support: { refund: { params, outbound: ["note"] } } } } },
  });
  const agent = service.client(await service.key("agent", { name: "tools", scenario: "support" }));
  await many(2, (amount) =>
    agent.submitAction({ tool: "refund", params: { amount, note: "Звоните 8 916 555-01-99" } }),
  );
  expect((await service.moderator.queue()).items.map(({ size }) => size)).toEqual([1, 1]);
});

test("a draft that asks for a person says so, and names a low rating", async () => {
  const { reply } = await moderationService();
  const why = async (rating) => (await reply("Спасибо!", { ask: true, subject: { rating } })).findings[0].message;
  expect(await why(3)).toMatch(/^(Низкая оценка|A low rating), 3 /);
  expect(await why(4)).toBe(await why(undefined));
});
