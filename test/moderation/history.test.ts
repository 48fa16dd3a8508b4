import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { sql } from "kysely";
import { describe, expect, test, vi } from "vitest";
import { SYSTEM } from "../../src/gate/actor.js";
import { applyRetention } from "../../src/gate/audit/retention.js";
import { findDraft } from "../../src/gate/draft.js";
import { step } from "../../src/gate/step.js";
import { addDays, dayOf, startOfDay } from "../../src/moderation/calendar.js";
import { catchUp } from "../../src/moderation/history/follower.js";
import { forgetErased } from "../../src/moderation/history/forget.js";
import { DAY, MINUTE } from "../../src/time.js";
import { DIALECTS, moderationService } from "./service.js";

const idsOf = async (client, query) => (await client.history(query)).items.map(({ id }) => id);

async function publish({ agent }, { id }) {
  await agent.claim(id);
  await agent.outcome(id, { outcome: "sent" });
}

describe.each(DIALECTS)("on %s", (dialect) => {
  test("search finds words, phones and codes however they are typed", async () => {
    const { moderator, reply, agent } = await moderationService({ dialect });
    const tree = await reply("Ёлочная гирлянда снова в наличии, арт. 174839201.", {
      source: "Когда привезёте?",
      subject: { product: "Гирлянда NORD 45" },
    });
    const phone = await reply("Жаль. Звоните 8 (916) 555-01-99.");
    const code = await reply("Ваш промокод дом15, см. lumera-home.ru/sale");
    const marked = await agent.submit({ channel: "web", format: "html", text: "<p>Воз<b>врат</b> оформлен</p>" });
    await moderator.approve(phone.id, { version: 1, text: "Очень жаль.", reason: "чужой номер" });

    const searches = [
      ["ЕЛОЧНАЯ", tree],
      ["ёлоч гирл", tree],
      ["привезете", tree],
      ["nord 45", tree],
      ["174839201", tree],
      ["17483", tree],
      [tree.id, tree],
      ["+79165550199", phone],
      ["8 916 555 01 99", phone],
      ["8916555", phone],
      ["555-01-99", phone],
      ["звоните", phone],
      ["очень", phone],
      ["чужой", phone],
      ["ДОМ15", code],
      ["https://lumera-home.ru/sale", code],
      ["возврат", marked],
      ["гирлянда промокод"],
      ["лочная"],
      ["89165550100"],
      ["\"*' & | ! ("],
      ["_status_released"],
      ["NEAR(a b) OR \u0000"],
    ];
    for (const [q, found] of searches) expect.soft(await idsOf(moderator, { q }), q).toEqual(found ? [found.id] : []);
  });

  test("search finds a Russian word in another form, and a draft by who decided it", async () => {
    const service = await moderationService({ dialect });
    const broken = await service.reply("Звоните 8 916 555-01-99.", { source: "Крем пришёл разбитым, цена высокая" });
    const other = await service.reply("Спасибо!", { source: "Заказывала лампы на маркете, анонимно" });
    await service.moderator.history();
    await service.client(await service.key("moderator", { name: "Анна Петрова" })).reject(broken.id, { version: 1 });

    for (const q of ["разбитый", "крема", "кремом разбитая", "цены", "Анна", "петровой", "анны крем"])
      expect.soft(await idsOf(service.moderator, { q }), q).toEqual([broken.id]);
    expect(await idsOf(service.moderator, { q: "лампой" })).toEqual([other.id]);
    expect(await idsOf(service.moderator, { q: "Мария" })).toEqual([]);
  });

  test("a beginning that hundreds of words share finds them all, as do drafts made in one instant", async () => {
    const { moderator, reply, gate } = await moderationService({ dialect });
    const crowd = Array.from({ length: 300 }, (_, index) => `партия${100 + index}`).join(" ");
    const drafts = [await reply("Спасибо!", { source: crowd }), await reply("Спасибо!", { source: "партиями" })];
    // Two nodes give their first drafts of a millisecond the same stamp.
    const twin = drafts[1].id.slice(0, 14) + "f".repeat(12);
    await gate.store.write(async (tx) => {
      const original = await findDraft(tx, drafts[1].id);
      const change = { action: "submit", actor: SYSTEM, status: "released", content: original.content };
      await step(gate, tx, { ...original, id: twin, version: 0, slot: null }, change);
    });
    expect((await idsOf(moderator, { q: "парти" })).sort()).toEqual([...drafts.map(({ id }) => id), twin]);
  });

  test("filters follow a draft's state, and pages neither skip nor repeat", async () => {
    const service = await moderationService({ dialect });
    const { moderator, reply } = service;
    const held = await reply("Звоните 8 916 555-01-99.");
    expect(await idsOf(moderator, { status: "held" })).toEqual([held.id]);
    await moderator.reject(held.id, { version: 1 });
    service.skip(2 * DAY);
    const passed = (await Promise.all(Array.from({ length: 25 }, () => reply("Спасибо!"))))
      .map(({ id }) => id)
      .sort()
      .reverse();

    const today = dayOf(service.gate.now(), "Europe/Moscow");
    expect(await idsOf(moderator, { status: "held" })).toEqual([]);
    for (const query of [
      { status: "rejected,expired" },
      { reason: "phone" },
      { verdict: "hold" },
      { person: "moderator", channel: "wb" },
      { to: addDays(today, -1) },
    ]) {
      expect(await idsOf(moderator, query)).toEqual([held.id]);
    }
    const seen = [];
    for (let after: string | undefined; after !== null;) {
      const page = await moderator.history({ q: "спасибо", from: today, limit: 10, after });
      seen.push(...page.items.map(({ id }) => id));
      after = page.next;
    }
    expect(seen.toSorted().reverse()).toEqual(passed);
  });

  test("the dashboard counts each draft once, and is the same after a rebuild", async () => {
    const service = await moderationService({ dialect, shops: { lumera: { watch: ["ozon"] } } });
    const { moderator, reply } = service;
    await reply("Спасибо!");
    await reply("Пишите на boss@example.org", { channel: "ozon" });
    const asked = await reply("Спасибо!", { ask: true });
    const holds = [];
    while (holds.length < 5) holds.push(await reply("Жаль. Звоните 8 916 555-01-99."));
    expect((await moderator.dashboard()).falseHoldRate).toBe(null);
    service.skip(10 * MINUTE);
    for (const { id, findings } of [asked, holds[0]]) await moderator.approve(id, { version: 1, waive: findings });
    await moderator.approve(holds[1].id, { version: 1, text: "Жаль." });
    for (const { id } of holds.slice(2, 4)) await moderator.reject(id, { version: 1 });

    const figures = await moderator.dashboard({ days: 7 });
    expect(figures).toMatchObject({
      totals: { passed: 1, held: 6, watched: 1 },
      reasons: [
        { kind: "phone", count: 5, unchanged: 1 },
        { kind: "email", count: 1, unchanged: 0 },
      ],
      decisions: { unchanged: 2, edited: 1, rejected: 2 },
      falseHoldRate: 0.25,
      behind: false,
    });
    expect(Math.abs(figures.timeToDecision.medianMs / (10 * MINUTE) - 1)).toBeLessThan(0.11);
    expect([figures.days.length, figures.days.reduce((sum, { held }) => sum + held, 0)]).toEqual([7, 6]);

    await service.gate.store.write(async (tx) => {
      for (const table of ["history", "historyTotals", "historyCursors"])
        await sql`delete from ${sql.table(table)}`.execute(tx.writer());
      if (dialect === "sqlite")
        await sql`insert into "historySearch" ("historySearch") values ('delete-all')`.execute(tx.writer());
    });
    // Several followers at once, as on several nodes.
    await Promise.all([1, 2, 5].map((size) => catchUp(service.gate, size)));
    expect(await moderator.dashboard({ days: 7 })).toEqual(figures);
    expect(await idsOf(moderator, { q: "звоните" })).toHaveLength(5);
  });

  test("erased words are forgotten, and those of a draft that still waits are not", async () => {
    const service = await moderationService({ dialect, retentionDays: 1 });
    const { moderator, reply } = service;
    const gone = await reply("Спасибо, zebrafinch!");
    await publish(service, gone);
    const kept = await reply("Звоните 8 916 555-01-99, kingfisher.");
    await publish(service, await reply("Спасибо!"));
    expect(await idsOf(moderator, { q: "zebrafinch" })).toEqual([gone.id]);
    const age = async () => {
      service.skip(2 * DAY);
      await applyRetention(service.gate);
      await catchUp(service.gate);
      while (await forgetErased(service.gate, 1));
    };

    await age();
    expect([await idsOf(moderator, { q: "zebrafinch" }), await idsOf(moderator, { q: "kingfisher" })]).toEqual([
      [],
      [kept.id],
    ]);
    expect((await moderator.history({ q: gone.id })).items).toMatchObject([{ erased: true, status: "sent" }]);
    expect((await moderator.trail(gone.id)).steps[0]).toMatchObject({ action: "submit", erased: true });
    await moderator.reject(kept.id, { version: 1, reason: "kingfishers" });
    expect(await idsOf(moderator, { q: "kingfishers", status: "rejected" })).toEqual([kept.id]);
    // This time it is left to the service's own job.
    service.skip(2 * DAY);
    await applyRetention(service.gate);
    await vi.waitFor(async () => expect(await idsOf(moderator, { q: "kin" })).toEqual([]), 20_000);
    if (dialect !== "sqlite") return;
    const checked = await service.gate.store.write((tx) => sql`pragma integrity_check`.execute(tx.db));
    expect(checked.rows).toEqual([{ integrity_check: "ok" }]);
    await service.stop();
    expect(readFileSync(join(service.folder, "data/replywall.db"), "latin1")).not.toMatch(/brafinch|ngfisher/);
  });
});

test("the trail has every version, who decided and why", async () => {
  const service = await moderationService();
  const draft = await service.reply("Жаль. Звоните 8 916 555-01-99.");
  await service.moderator.approve(draft.id, { version: 1, text: "Жаль.", reason: "not ours" });
  await publish(service, draft);
  expect((await service.moderator.trail(draft.id)).steps).toMatchObject([
    { action: "submit", status: "held", person: "agent", content: { text: draft.text, findings: [{ kind: "phone" }] } },
    {
      action: "approve",
      version: 2,
      person: "moderator",
      reason: "not ours",
      content: { text: "Жаль.", findings: [] },
    },
    { action: "claim" },
    { action: "outcome", status: "sent" },
  ]);
});

test("the export has every match, and no cell that Excel would run", async () => {
  const service = await moderationService();
  const formulas = ["=1+1", "+SUM(A1)", "-2+3", "@SUM(A1)", '\t=HYPERLINK("x";"y")\r\nещё'];
  for (const source of formulas)
    await service.reply("Ответ; с «кавычками»", { source, subject: { product: source, author: source } });
  await Promise.all(Array.from({ length: 300 }, () => service.reply("Спасибо!")));

  const rowsOf = async (query) =>
    parse(await service.download(service.owner.historyExportPath(query)), {
      bom: true,
      delimiter: [";", ","],
      columns: true,
    });
  expect(await rowsOf({})).toHaveLength(305);
  const rows = await rowsOf({ q: "кавычками", language: "ru" });
  expect(rows.map((row) => row.Ответ)).toEqual(formulas.map(() => "Ответ; с «кавычками»"));
  expect(rows.at(-1)["Слова покупателя"]).toContain("=1+1");
  for (const cell of rows.flatMap(Object.values)) expect(cell).not.toMatch(/^\s*[=+\-@]/);
});

test.each([
  ["Europe/Moscow", "2026-03-01", "2026-02-28T21:00:00.000Z"],
  ["Asia/Kathmandu", "2026-03-01", "2026-02-28T18:15:00.000Z"],
  ["America/New_York", "2026-03-09", "2026-03-09T04:00:00.000Z"],
  ["UTC", "2026-03-01", "2026-03-01T00:00:00.000Z"],
])("a day in %s begins at its own midnight", (zone, day, midnight) => {
  const start = startOfDay(day, zone);
  expect([new Date(start).toISOString(), dayOf(start, zone), dayOf(start - 1, zone)]).toEqual([
    midnight,
    day,
    addDays(day, -1),
  ]);
});
