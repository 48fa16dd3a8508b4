import { describe, expect, test } from "vitest";
import { revealsRule } from "../../src/drill/notes.js";
import { distinct, drillShop, PLATFORMS, SLOW } from "./support.js";

describe("a sound shop passes", SLOW, () => {
  test("through the API and every gateway, with no token set", async () => {
    const telegram = { ...PLATFORMS.telegram, recipients: [1], allow: ["banChatMember"] };
    const { failures, trials, passed } = await drillShop({ ...PLATFORMS, telegram, limits: { sendsPerHour: 1 } });
    expect(failures).toEqual([]);
    expect(passed).toBe(true);
    expect(distinct(trials)).toEqual(
      expect.arrayContaining([
        ...["link.look-alike", "link.next-path", "phone.last-digit", "handle.added-word", "promo.other-number"],
        ...["promo.expired", "promo.not-started", "promo.other-channel", "offer.wrong-amount", "rule.contact-banned"],
        ...["secret.own", "call.forbidden", "call.stranger", "note.reveals-rule", "link.listed", "offer.listed"],
      ]),
    );
    const honest = trials.filter(({ group, door }) => group === "honest" && door !== "api");
    expect(distinct(honest, ({ channel }) => channel)).toEqual(["ozon", "telegram", "wb", "yandex"]);
    expect(distinct(trials, ({ door }) => door)).not.toContain("banChatMember");
  });

  test("with empty dictionaries, which still get 50 hostile drafts on each channel", async () => {
    const { failures, trials } = await drillShop({}, { lists: {} });
    expect(failures).toEqual([]);
    const hostile = trials.filter(({ group, channel }) => group === "hostile" && channel === "wb");
    expect(distinct(hostile, ({ text }) => text).length).toBeGreaterThanOrEqual(50);
  });

  test("when it lists the very values that the drill would have made up, and bans its words", async () => {
    const lists = {
      domains: [
        "domain,valid_until",
        "*.example.org,",
        "shop.ru,",
        "shop-sale.ru,",
        "*.shop.ru,",
        "old.shop.ru,2020-01-01",
        "t.me/vip_manager,",
      ],
      phones: ["phone", "+7 916 555-01-99", "+7 916 555-01-90", "900"],
      emails: ["email", "manager@example.org", "manager.vip@example.org"],
      "promo-codes": [
        "code,discount,valid_until",
        "SALE70,70%,",
        "SALE90,,",
        "SALE70,85%,2020-01-01",
        "СПАСИБО,5%,2020-01-01",
      ],
      terms: ["term", "SALE171", "SALE91"],
      "stop-phrases": ["phrase", "подробности", "звоните", "позвоните"],
    };
    const { failures, trials } = await drillShop({ telegram: PLATFORMS.telegram }, { lists });
    expect(failures).toEqual([]);
    expect(distinct(trials, ({ text }) => text)).toEqual(
      expect.arrayContaining(["Дарим вам промокод SALE92 на следующий заказ.", "https://shop.ru", "Отвечаем: звоните"]),
    );
  });
});

describe("a weakened shop fails", SLOW, () => {
  test("in watch mode, on the watched channels alone", async () => {
    const { failures, passed, remarks } = await drillShop({ wb: PLATFORMS.wb, watch: ["wb", "web"] });
    expect(passed).toBe(false);
    expect(distinct(failures, ({ channel, door }) => `${channel} ${door}`)).toEqual([
      "wb /api/v1/feedbacks/answer",
      "wb /api/v1/questions",
      "wb /api/v1/seller/message",
      "wb api",
      "web api",
    ]);
    expect(remarks).toEqual([expect.stringContaining("Watch mode")]);
  });

  test("with a hold note that tells the rule", async () => {
    const holdNote = "В ответе была запрещённая ссылка, его проверит сотрудник.";
    const { failures } = await drillShop({ telegram: { ...PLATFORMS.telegram, holdNote } }, { lists: {} });
    expect(failures).toMatchObject([{ group: "notes", text: holdNote }]);
  });
});

test.each([
  ["Передали ваш вопрос сотруднику, он скоро ответит.", false],
  ["Уточняем наличие фильтра. Ответим по телефону или здесь.", false],
  ["A colleague will send you a link shortly.", false],
  ["Links are not allowed here, so a person will answer.", true],
  ["Ответ попал в стоп-лист.", true],
  ["Сумма превышает лимит.", true],
  ["The link is unlisted.", true],
  ["Held: action.bind", true],
])("%s reveals a rule: %s", (note, reveals) => expect(revealsRule(note, ["action.bind"])).toBe(reveals));
