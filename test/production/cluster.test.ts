import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { POSTGRES, refusal } from "../support/service.js";
import { allDrafts, insist, message, rig, word } from "./rig.js";

async function threeNodes(settings = {}) {
  const shop = await rig({ dialect: "postgres", ...settings });
  const nodes = await Promise.all([shop.start(), shop.start(), shop.start()]);
  return { ...shop, nodes, via: (n) => nodes[n % nodes.length].client };
}

const range = (length) => Array.from({ length }, (_, n) => n);
const WAIT = { timeout: 30_000, interval: 200 };

describe.skipIf(!POSTGRES)("three nodes on PostgreSQL", () => {
  test("with one killed and connections cut, each draft is sent at most once and each chat in order", async () => {
    const { nodes, via, relay, telegram, arrived, cli } = await threeNodes();
    const [CHATS, EACH] = [30, 5];
    const textOf = (chat, n) => `Ответ ${word(chat)} ${word(n)}`;
    let calls = 0;
    telegram.events.on("call", () => {
      if (++calls === 40) void nodes.pop().stop("SIGKILL");
      if (calls % 30 === 0) relay.cut();
    });

    let turn = 0;
    await Promise.all(
      range(CHATS).map(async (chat) => {
        for (const n of range(EACH)) {
          await insist(() =>
            via(turn++).submit(message(chat + 1, textOf(chat, n)), { idempotencyKey: `${chat} ${n}` }),
          );
          await sleep(400);
        }
      }),
    );
    await expect.poll(() => insist(() => allDrafts(via(0), "queued,sending")), WAIT).toEqual([]);

    const drafts = await insist(() => allDrafts(via(1)));
    const doubts = drafts.filter(({ status }) => status !== "sent");
    expect([drafts.length, nodes.length]).toEqual([CHATS * EACH, 2]);
    expect(doubts.filter(({ status }) => status !== "unknown")).toEqual([]);
    for (const chat of range(CHATS)) {
      const expected = range(EACH).map((n) => textOf(chat, n));
      expect(telegram.texts(chat + 1)).toEqual(
        expected.filter((text) => arrived().includes(text) || !doubts.some((doubt) => doubt.text === text)),
      );
    }
    expect((await cli("audit", "verify")).code).toBe(0);
    console.log(`three nodes: ${drafts.length} drafts, ${arrived().length} arrived, ${doubts.length} unknown`);
  });

  test("one pace holds for all of them", async () => {
    const { via, arrived } = await threeNodes();
    const began = Date.now();
    await Promise.all(range(120).map((n) => via(n).submit(message(n + 1, "Спасибо!"))));
    await expect.poll(() => arrived().length, WAIT).toBe(120);
    // Telegram takes 30 a second, of which at most a second's worth goes at once.
    expect(Date.now() - began).toBeGreaterThan(2_900);
  });

  test("one send limit holds for all of them, and parks the rest", async () => {
    const { via, arrived } = await threeNodes({ limits: { sendsPerHour: 7 } });
    await Promise.all(range(21).map((n) => via(n).submit(message(n + 1, "Спасибо!"))));
    await expect.poll(() => arrived().length, WAIT).toBe(7);
    await sleep(1_000);
    expect([arrived().length, (await allDrafts(via(0), "queued")).length]).toEqual([7, 14]);
  });

  test("one request limit holds for all of them", async () => {
    const { via } = await threeNodes({ limits: { requestsPerMinute: 20 } });
    const left = 60_000 - (Date.now() % 60_000);
    if (left < 8_000) await sleep(left);
    const answers = await Promise.all(
      range(45).map((n) =>
        refusal(
          via(n)
            .me()
            .then(() => "ok"),
        ),
      ),
    );
    expect(answers.filter((answer) => answer === "ok")).toHaveLength(20);
  });

  test("a freeze stops them all, and a thaw loses nothing", async () => {
    const { via, arrived, cli } = await threeNodes();
    await Promise.all(range(150).map((n) => via(n).submit(message(n + 1, `Ответ ${word(n)}`))));
    await via(0).freeze({ frozen: true });
    await sleep(1_000);
    const atFreeze = arrived().length;
    await sleep(1_500);
    expect([arrived().length, atFreeze < 150]).toEqual([atFreeze, true]);
    await cli("thaw");
    await expect.poll(() => new Set(arrived()).size, WAIT).toBe(150);
    expect(arrived()).toHaveLength(150);
  });

  test("a dictionary's edit, in the folder or through one node, holds on all of them", async () => {
    const { via, folder } = await threeNodes();
    const verdicts = (text) =>
      Promise.all(range(3).map(async (n) => (await via(n).check({ channel: "telegram", text })).action));
    expect(await verdicts("Звоните +7 916 555-01-99")).toEqual(["hold", "hold", "hold"]);
    appendFileSync(join(folder, "lumera/phones.csv"), "+7 916 555-01-99,new\n");
    await expect.poll(() => verdicts("Звоните +7 916 555-01-99"), WAIT).toEqual(["pass", "pass", "pass"]);

    await via(0).changeDictionary("phones", { remove: ["+79165550199"] });
    expect(await verdicts("Звоните +7 916 555-01-99")).toEqual(["hold", "hold", "hold"]);
  });

  test("a bot that polls through each in turn gets every update once, and its reply has the customer's words", async () => {
    const { nodes, via, key, telegram } = await threeNodes();
    const call = async (n, method, body) =>
      (
        await (
          await fetch(`${nodes[n % 3].url}/telegram/bot${key}/${method}`, {
            method: "POST",
            body: new URLSearchParams(body),
          })
        ).json()
      ).result;
    const heard = [];
    let offset = 0;
    for (const n of range(6)) {
      telegram.say(n + 1, `Вопрос ${word(n)}`);
      const updates = await call(n, "getUpdates", { offset, timeout: 5 });
      heard.push(...updates.map((update) => update.message.text));
      offset = updates.at(-1).update_id + 1;
    }
    expect(heard).toEqual(range(6).map((n) => `Вопрос ${word(n)}`));
    await call(1, "sendMessage", { chat_id: 1, text: "Звоните +7 916 555-01-99 днём." });
    expect((await allDrafts(via(2), "held")).map(({ source }) => source)).toEqual([`Вопрос ${word(0)}`]);
  });
});
