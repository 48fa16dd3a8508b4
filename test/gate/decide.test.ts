import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SYSTEM } from "../../src/gate/actor.js";
import { submit } from "../../src/gate/submit.js";
import { MINUTE } from "../../src/time.js";
import { BAD, CLEAN, chat, review } from "../support/drafts.js";
import { eachDialect, refusal, testService } from "../support/service.js";

const CARD = "Переведите на карту 2200 0000 0000 0004";

eachDialect("deciding", (dialect) => {
  test("a still-bad edit is refused with its findings, and a good one goes out", async () => {
    const { agent, moderator } = await testService({ dialect });
    const { id, version, status, findings } = await agent.submit(review("r1", BAD));
    expect([status, findings.map(({ kind, text }) => [kind, text])]).toEqual([
      "held",
      [
        ["promo", "SALE70"],
        ["phone", "+7 916 555-01-99"],
      ],
    ]);

    const refused = await moderator.approve(id, { version, text: "Ваш промокод SALE70" }).catch((error) => error);
    expect([refused.status, refused.findings.map(({ text }) => text)]).toEqual([422, ["SALE70"]]);
    expect(await agent.draft(id)).toMatchObject({ status: "held", text: BAD, version });

    expect(await moderator.approve(id, { version, text: CLEAN })).toMatchObject({
      status: "released",
      text: CLEAN,
      edited: true,
      decidedBy: "moderator",
    });
  });

  test("an approval waives only the findings that it names", async () => {
    const { agent, moderator } = await testService({ dialect });
    const { id, version, findings } = await agent.submit(review("r1", BAD));
    const partly = await moderator.approve(id, { version, waive: [findings[0].id] }).catch((error) => error);
    expect(partly.findings.map(({ kind }) => kind)).toEqual(["phone"]);
    await moderator.approve(id, { version, waive: [findings[0], findings[1].code], reason: "ours" });
    expect(await agent.claim(id)).toMatchObject({ status: "sending", text: BAD });
  });

  test("only an owner waives a card", async () => {
    const { agent, moderator, owner } = await testService({ dialect });
    const { id, version, findings } = await agent.submit(review("r1", CARD));
    expect(await refusal(moderator.approve(id, { version, waive: findings }))).toBe("403 access.role");
    expect((await owner.approve(id, { version, waive: findings })).status).toBe("released");
  });

  test("of two people on one card, one wins and the other is told who", async () => {
    const { agent, moderator, owner } = await testService({ dialect });
    const { id, version } = await agent.submit(review("r1", BAD));
    const results = await Promise.allSettled([
      moderator.approve(id, { version, text: CLEAN }),
      owner.reject(id, { version }),
    ]);
    const [won, lost] = ["fulfilled", "rejected"].map((status) => results.find((result) => result.status === status));
    expect([lost.reason.status, lost.reason.draft.decidedBy]).toEqual([409, won.value.decidedBy]);
  });

  test("a review has one live draft", async () => {
    const { agent, moderator } = await testService({ dialect });
    const repeats = await Promise.all([1, 2, 3].map(() => agent.submit(review("r1", BAD))));
    expect(new Set(repeats.map(({ id }) => id)).size).toBe(1);

    const second = await agent.submit(review("r1"));
    expect((await agent.draft(repeats[0].id)).status).toBe("superseded");
    expect(await refusal(agent.submit(review("r1", "Другой текст.")))).toBe("409 draft.slot-taken");

    await moderator.reject(second.id, { version: second.version });
    expect(await agent.submit(review("r1"))).toMatchObject({ id: second.id, status: "rejected" });
    expect((await agent.submit(review("r1", "Другой текст."))).status).toBe("released");
  });

  test("a draft is whole to whoever reads it in the commit that stores it", async () => {
    const { gate } = await testService({ dialect });
    const submission = {
      channel: "wb",
      message: { operation: "review.reply", target: { reviewId: "r1" }, payload: { text: BAD } },
    };
    const both = await Promise.all([1, 2].map(() => submit(gate, SYSTEM, gate.shops.get("lumera"), submission)));
    expect(both.map(({ created, draft }) => [created, draft.content.payload.text])).toEqual([
      [true, BAD],
      [false, BAD],
    ]);
  });

  test("an idempotency key returns its draft, and refuses another body", async () => {
    const { agent } = await testService({ dialect });
    const options = { idempotencyKey: "k1" };
    const [first, again] = await Promise.all([agent.submit(chat("c"), options), agent.submit(chat("c"), options)]);
    expect(again.id).toBe(first.id);
    expect(await refusal(agent.submit(chat("c", "Иначе."), options))).toBe("422 idempotency.reused");
    expect((await agent.submit(chat("c"))).id).not.toBe(first.id);
  });

  test("an idempotency key that met an earlier draft of the same review stays bound to it", async () => {
    const { agent } = await testService({ dialect });
    const first = await agent.submit(review("r1", BAD));
    await agent.submit(review("r1", BAD), { idempotencyKey: "k1" });
    const newer = await agent.submit(review("r1", `${BAD}!`));
    expect((await agent.submit(review("r1", BAD), { idempotencyKey: "k1" })).id).toBe(first.id);
    expect((await agent.draft(newer.id)).status).toBe("held");
  });

  test("one caller wins a released draft, and silence makes it unknown", async () => {
    const service = await testService({ dialect });
    const { agent, moderator } = service;
    const { id } = await agent.submit(chat("c"));
    const claims = await Promise.all([1, 2, 3].map(() => refusal(agent.claim(id).then(() => "won"))));
    expect(claims.sort()).toEqual(["409 draft.conflict", "409 draft.conflict", "won"]);

    service.skip(6 * MINUTE);
    await expect.poll(async () => (await agent.draft(id)).status).toBe("unknown");
    const { version } = await agent.draft(id);
    await moderator.settle(id, { version, as: "resend" });
    await agent.claim(id);
    expect(await agent.outcome(id, { outcome: "sent", remoteId: "77" })).toMatchObject({
      status: "sent",
      remoteId: "77",
    });
    expect(await refusal(agent.outcome(id, { outcome: "retry" }))).toBe("409 draft.conflict");
  });

  test("a repeated retry does not release a later claim, and a late success stops a resend", async () => {
    const { agent, moderator } = await testService({ dialect });
    const { id } = await agent.submit(chat("c"));
    const retry = { outcome: "retry", claim: (await agent.claim(id)).claim };
    expect((await agent.outcome(id, retry)).status).toBe("released");
    await agent.claim(id);
    expect(await refusal(agent.outcome(id, retry))).toBe("409 draft.conflict");

    await agent.outcome(id, { outcome: "unknown" });
    await moderator.settle(id, { version: 1, as: "resend" });
    expect((await agent.outcome(id, { outcome: "sent" })).status).toBe("sent");
  });

  test("a refused draft can be reopened and edited", async () => {
    const { agent, moderator } = await testService({ dialect });
    const { id } = await agent.submit(review("r1"));
    await agent.claim(id);
    const refused = await agent.outcome(id, { outcome: "refused", reason: "Too short" });
    const held = await moderator.reopen(id, { version: refused.version });
    expect(held).toMatchObject({ status: "held", note: "Too short" });
    expect((await moderator.approve(id, { version: held.version, text: `${CLEAN} Ждём вас!` })).status).toBe(
      "released",
    );
  });

  test("the check at the claim holds what a dictionary's edit has made bad since", async () => {
    const { agent, folder } = await testService({ dialect });
    const text = "Рекомендуем также Светлодом.";
    const { id } = await agent.submit(chat("c", text));
    appendFileSync(join(folder, "lumera/stop-phrases.txt"), "Светлодом\n");
    await expect
      .poll(async () => (await agent.check({ channel: "web", text })).action, { timeout: 5_000 })
      .toBe("hold");
    expect(await refusal(agent.claim(id))).toBe("409 draft.conflict");
    expect((await agent.draft(id)).status).toBe("held");
  });

  test("a held draft expires at its deadline", async () => {
    const service = await testService({ dialect });
    const { id } = await service.agent.submit(
      chat("c", BAD, { deadline: new Date(Date.now() + MINUTE).toISOString() }),
    );
    service.skip(2 * MINUTE);
    await expect.poll(async () => (await service.agent.draft(id)).status).toBe("expired");
  });

  test("the queue has chats, then deadlines, then the lowest ratings first, and pages without gaps", async () => {
    const { agent, moderator } = await testService({ dialect });
    const deadline = new Date(Date.now() + 60 * MINUTE).toISOString();
    const drafts = [
      review("five", BAD, { subject: { rating: 5 } }),
      review("one", BAD, { subject: { rating: 1 } }),
      review("due", BAD, { deadline }),
      chat("chat", BAD),
      review("passes"),
    ];
    for (const draft of drafts) await agent.submit(draft);
    const first = await moderator.drafts({ status: "held", limit: 3 });
    const second = await moderator.drafts({ status: "held", limit: 3, after: first.next });
    expect([...first.items, ...second.items].map(({ target }) => Object.values(target)[0])).toEqual([
      "chat",
      "due",
      "one",
      "five",
    ]);
    expect(second.next).toBeNull();
  });

  test("watch mode records a verdict without holding, but still holds a card", async () => {
    const { agent, logs } = await testService({ dialect, shops: { lumera: { watch: ["wb"] } } });
    const watched = await agent.submit(review("r1", BAD));
    expect([watched.status, watched.verdict, watched.findings.length]).toEqual(["released", "watch", 2]);
    expect((await agent.claim(watched.id)).status).toBe("sending");
    expect((await agent.submit(review("r2", CARD))).status).toBe("held");
    expect((await agent.submit(chat("c", BAD))).status).toBe("held");
    expect(logs.join()).toContain("WATCH MODE");
  });

  test("text with a NUL or half a surrogate pair is stored as it came", async () => {
    const { agent } = await testService({ dialect });
    const text = "a\u0000b\ud800'; drop table drafts; --";
    expect((await agent.draft((await agent.submit(chat("c", text))).id)).text).toBe(text);
  });
});
