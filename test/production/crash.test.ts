import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { eachDialect } from "../support/service.js";
import { allDrafts, insist, message, rig, word } from "./rig.js";

const KILLS = Number(process.env.REPLYWALL_KILLS ?? 8);
const SEED = Number(process.env.REPLYWALL_SEED ?? 1);
const CHATS = 40;
const DRAFTS_PER_KILL = 8;

/** Each arms a kill at one point of a draft's way out. */
const POINTS = [
  function beforeTheCommit({ kill, delay }) {
    setTimeout(kill, delay);
  },
  function beforeTheSend({ kill, telegram }) {
    return telegram.fail({ method: "sendMessage", hang: "before", when: () => kill() });
  },
  function afterTheSend({ kill, telegram }) {
    return telegram.fail({ method: "sendMessage", hang: "after", when: () => kill() });
  },
  function beforeItIsRecorded({ kill, telegram }) {
    const soon = () => setImmediate(kill);
    telegram.events.once("call", soon);
    return () => telegram.events.off("call", soon);
  },
];

eachDialect("SIGKILL under load", (dialect) => {
  test(`${KILLS} kills lose nothing acknowledged and send nothing unapproved or twice`, {
    timeout: 60_000 + KILLS * 8_000,
  }, async () => {
    const { telegram, start, cli, key, arrived } = await rig({ dialect });
    const dice = await fc.sample(fc.noBias(fc.nat(999)), { seed: SEED, numRuns: KILLS * 100 });
    const roll = (sides) => dice.pop() % sides;
    const acknowledged = new Map();
    const inOrder = new Map();
    const answeredInline = [];
    let node = await start();
    let count = 0;

    async function submitOne(chat, kind) {
      const text = `Ответ ${word(count++)}`;
      if (kind === "gateway") {
        // A gateway's caller owns any retry, and this one makes none.
        const body = new URLSearchParams({ chat_id: String(1_000 + chat), text });
        const response = await fetch(`${node.url}/telegram/bot${key}/sendMessage`, { method: "POST", body }).catch(
          () => {},
        );
        return response?.ok && answeredInline.push(text);
      }
      const request = message(chat, kind === "clean" ? text : `${text}, звоните +7 916 555-01-99`);
      const { id } = await insist(() => node.client.submit(request, { idempotencyKey: encodeURI(text) }));
      acknowledged.set(id, request.text);
      if (kind === "clean") inOrder.set(chat, [...(inOrder.get(chat) ?? []), text]);
      if (kind !== "approved") return;
      // 409: the approval committed, and the kill took only its answer.
      await insist(() => node.client.approve(id, { version: 1, text })).catch(({ status }) => expect(status).toBe(409));
      acknowledged.set(id, text);
    }

    for (let kills = 0; kills < KILLS; kills++) {
      const dying = node;
      const kill = () => dying.child.kill("SIGKILL") || true;
      const disarm = POINTS[kills % POINTS.length]({ kill, telegram, delay: roll(60) });
      const load = Array.from({ length: DRAFTS_PER_KILL }, (_, n) =>
        submitOne(
          1 + ((kills * DRAFTS_PER_KILL + n) % CHATS),
          n === 0 ? "clean" : ["clean", "clean", "held", "approved", "gateway"][roll(5)],
        ),
      );
      await Promise.race([dying.exited, sleep(6_000, undefined, { ref: false })]);
      await dying.stop("SIGKILL");
      disarm?.();
      node = await start();
      await Promise.all(load);
    }
    await expect.poll(() => allDrafts(node.client, "queued,sending"), { timeout: 40_000, interval: 500 }).toEqual([]);

    const drafts = await allDrafts(node.client);
    const texts = arrived();
    const stored = new Map(drafts.map(({ id, text }) => [id, text]));
    const textsOf = (...statuses) => drafts.filter(({ status }) => statuses.includes(status)).map(({ text }) => text);
    const missingFrom = (all, some) => some.filter((text) => !all.includes(text));

    expect(
      [...acknowledged].filter(([id, text]) => stored.get(id) !== text),
      "lost",
    ).toEqual([]);
    expect(missingFrom(textsOf("sent", "unknown"), answeredInline), "lost by the gateway").toEqual([]);
    expect(new Set(stored.values()).size, "stored twice").toBe(stored.size);
    expect(textsOf("refused", "expired", "rejected", "superseded"), "dropped").toEqual([]);
    expect(new Set(texts).size, "sent twice").toBe(texts.length);
    expect(
      texts.filter((text) => text.includes("555-01-99")),
      "sent unapproved",
    ).toEqual([]);
    expect(
      missingFrom(
        textsOf("sent", "unknown"),
        texts.filter((text) => text.startsWith("Ответ")),
      ),
      "sent with no record",
    ).toEqual([]);
    expect(missingFrom(texts, textsOf("sent")), "recorded but not sent").toEqual([]);
    for (const [chat, submitted] of inOrder) {
      const got = telegram.texts(chat);
      expect(
        got.filter((text) => submitted.includes(text)),
        "out of order",
      ).toEqual(submitted.filter((text) => got.includes(text)));
    }
    expect((await cli("audit", "verify")).code).toBe(0);

    // The kills did land on both sides of a send.
    const doubts = textsOf("unknown");
    const neverArrived = missingFrom(texts, doubts).length;
    expect([neverArrived > 0, doubts.length > neverArrived]).toEqual([true, true]);
    console.log(
      `${dialect}: ${KILLS} kills, ${drafts.length} drafts, ${textsOf("sent").length} sent, ${textsOf("held").length} held, ${doubts.length} unknown (${doubts.length - neverArrived} had arrived)`,
    );
  });
});
