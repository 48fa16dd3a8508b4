import { createHmac } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { SYSTEM } from "../../src/gate/actor.js";
import { channelOf } from "../../src/gate/gate.js";
import { submit } from "../../src/gate/submit.js";
import { HOUR, MINUTE } from "../../src/time.js";
import { fakeTelegram } from "../fakes/telegram.js";
import { fakeWildberries } from "../fakes/wildberries.js";
import { BAD, CLEAN, review } from "../support/drafts.js";
import { eachDialect, refusal, testService } from "../support/service.js";

const WAIT = { timeout: 10_000 };
const SECRET = "s".repeat(20);
const message = (chatId, text = CLEAN) => ({ channel: "telegram", target: { chatId }, text });

async function telegramShop(more = {}) {
  const fake = await fakeTelegram();
  onTestFinished(() => fake.close());
  return [fake, { telegram: { token: fake.token, apiRoot: fake.url }, ...more }];
}

async function withTelegram(settings = {}, more = {}) {
  const [telegram, lumera] = await telegramShop(more);
  const service = await testService({ ...settings, shops: { lumera } });
  const becomes = ({ id }, status) =>
    expect.poll(async () => (await service.agent.draft(id)).status, WAIT).toBe(status);
  return { telegram, service, becomes, agent: service.agent };
}

/** Takes webhook calls; the first `failures` get a 500. */
async function receiver(failures = 0) {
  const calls = [];
  let seen = 0;
  const server = createServer(async (request, response) => {
    const body = await readText(request);
    const [, time, signature] = /^t=(\d+),v1=(\w+)$/.exec(request.headers["replywall-signature"]);
    if (++seen > failures)
      calls.push({
        ...JSON.parse(body),
        signed: signature === createHmac("sha256", SECRET).update(`${time}.${body}`).digest("hex"),
      });
    response.writeHead(seen > failures ? 204 : 500).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { calls, webhook: { url: `http://127.0.0.1:${server.address().port}`, secret: SECRET } };
}

eachDialect("delivery", (dialect) => {
  test.each([["hang"], ["drop"]])("a %s after sending is unknown, and only a person sends it again", async (fault) => {
    const { telegram, service, agent, becomes } = await withTelegram({ dialect, sendTimeoutSeconds: 1 });
    telegram.fail({ [fault]: "after" });
    const draft = await agent.submit(message("1"));
    await becomes(draft, "unknown");
    service.skip(HOUR);
    await sleep(600);
    expect(telegram.texts(1)).toEqual([CLEAN]);
    await service.moderator.settle(draft.id, { version: 1, as: "resend" });
    await becomes(draft, "sent");
    expect(telegram.texts(1)).toEqual([CLEAN, CLEAN]);
  });

  test("a platform that cannot be reached is tried again", async () => {
    const { telegram, agent, becomes } = await withTelegram({ dialect });
    await telegram.close();
    const draft = await agent.submit(message("1"));
    await expect
      .poll(() => agent.draft(draft.id), WAIT)
      .toMatchObject({ status: "queued", note: "Could not connect to the platform." });
    const again = await fakeTelegram({ token: telegram.token, port: Number(new URL(telegram.url).port) });
    onTestFinished(() => again.close());
    await becomes(draft, "sent");
    expect(again.texts(1)).toEqual([CLEAN]);
  });

  test("a chat keeps its order through a retry, and a held message does not block it", async () => {
    const { telegram, agent } = await withTelegram({ dialect });
    telegram.fail({ status: 429, retryAfter: 1 });
    for (const text of ["Раз.", BAD, "Два.", "Три."]) await agent.submit(message("1", text));
    await expect.poll(() => telegram.texts(1), WAIT).toEqual(["Раз.", "Два.", "Три."]);
  });

  test("a streamed draft that is throttled gives way to a newer one", async () => {
    const { telegram, service, becomes } = await withTelegram({ dialect });
    const send = async (text) => {
      const submission = {
        channel: "telegram",
        stream: "s",
        message: channelOf("telegram").compose(message("1", text)),
      };
      return (await submit(service.gate, SYSTEM, service.gate.shops.get("lumera"), submission)).draft;
    };
    telegram.fail({ status: 429, retryAfter: 1, delayMs: 1_000 });
    const called = once(telegram.events, "call");
    const older = await send("Раз.");
    await called;
    await becomes(await send("Раз, два."), "sent");
    await becomes(older, "superseded");
    expect(telegram.texts(1)).toEqual(["Раз, два."]);
  });

  test("a database that goes back under a running service sends nothing again", async () => {
    const { telegram, service, agent, becomes } = await withTelegram({ dialect });
    const draft = await agent.submit(message("1"));
    await becomes(draft, "sent");
    await service.gate.store.write(async (tx) => {
      const { contentSeq } = await tx.db.selectFrom("drafts").select("contentSeq").executeTakeFirst();
      for (const table of ["audit", "texts"])
        await tx.writer().deleteFrom(table).where("shop", "=", "lumera").where("seq", ">", contentSeq).execute();
      await tx
        .writer()
        .updateTable("drafts")
        .set({ status: "queued", dueAt: 1, position: 1, lastSeq: contentSeq })
        .execute();
    });
    await becomes(draft, "unknown");
    expect([telegram.texts(1), (await service.owner.freezes()).frozen]).toEqual([[CLEAN], true]);
  });

  test("a draft that keeps being retried raises the ageing alert", async () => {
    const { telegram, service, agent } = await withTelegram({ dialect, alerts: { queueAgeMinutes: 90 } });
    telegram.fail({ status: 401, times: 1_000 });
    const { id } = await agent.submit(message("1"));
    for (const tries of [1, 2, 3]) {
      await expect
        .poll(async () => telegram.calls.length >= tries && (await agent.draft(id)).status, WAIT)
        .toBe("queued");
      service.skip(0.6 * HOUR);
    }
    // The queue is looked at once a minute, and one look may fall in the middle of a try.
    const logsAMinuteOn = () => {
      service.skip(MINUTE);
      return service.logs.join();
    };
    await expect.poll(logsAMinuteOn, WAIT).toContain("queue.ageing");
  });

  test("a stuck shop stalls no other", async () => {
    const [[stuck, lumera], [working, other]] = [await telegramShop(), await telegramShop()];
    const service = await testService({ dialect, shops: { lumera, other } });
    stuck.fail({ hang: "before", times: 100 });
    for (let chat = 1; chat <= 25; chat++) await service.agent.submit(message(String(chat)));
    await service.client(await service.key("agent", { shops: ["other"] })).submit(message("1"));
    await expect.poll(() => working.texts(1), WAIT).toEqual([CLEAN]);
    expect(stuck.accepted("sendMessage")).toEqual([]);
    await stuck.close();
  });

  test("a frozen channel keeps its drafts through a restart, while the others go on", async () => {
    const { telegram, service, agent, becomes } = await withTelegram({ dialect });
    await service.moderator.freeze({ frozen: true, channel: "telegram" });
    const draft = await agent.submit(message("1"));
    await service.restart();
    expect((await agent.claim((await agent.submit(review("r1"))).id)).status).toBe("sending");
    await sleep(600);
    expect([telegram.texts(1), await refusal(service.moderator.freeze({ frozen: false }))]).toEqual([
      [],
      "403 access.role",
    ]);
    await service.owner.freeze({ frozen: false });
    await becomes(draft, "sent");
  });

  test.each([
    ["sendsPerHour", 1.1],
    ["sendsPerDay", 25],
  ])("%s parks the excess until the window moves on", async (limit, hours) => {
    const { telegram, service, agent } = await withTelegram({ dialect }, { limits: { [limit]: 2 } });
    for (const chat of ["1", "2", "3"]) await agent.submit(message(chat));
    await expect
      .poll(async () => (await service.moderator.drafts()).items.map(({ status }) => status), WAIT)
      .toEqual(["queued", "sent", "sent"]);
    expect(await refusal(agent.claim((await agent.submit(review("r1"))).id))).toBe("429 gate.limit");
    service.skip(hours * HOUR);
    await expect.poll(() => telegram.texts(3), WAIT).toEqual([CLEAN]);
  });

  test("a release is announced by a signed webhook, until it is accepted", async () => {
    const { calls, webhook } = await receiver(1);
    const { agent } = await testService({ dialect, shops: { lumera: { webhook } } });
    const { id } = await agent.submit(review("r1"));
    await expect.poll(() => calls, WAIT).toMatchObject([{ event: "draft.released", draft: { id }, signed: true }]);
  });
});

test("each alert is sent once, and no alert, log line or metric has a contact, a token or a draft's text", async () => {
  const { calls, webhook } = await receiver();
  const [staff] = await telegramShop();
  const alerts = { webhook, telegram: { token: staff.token, apiRoot: staff.url, chatId: -5 }, holdsPerTenMinutes: 2 };
  const soon = Buffer.from(JSON.stringify({ exp: Math.floor(Date.now() / 1_000) + 86_400, acc: 3, s: 128 })).toString(
    "base64url",
  );
  const { telegram, service, agent, becomes } = await withTelegram(
    { alerts },
    { wb: { token: `e30.${soon}.signature`, apiRoot: staff.url } },
  );
  const types = () => calls.map(({ type }) => type);

  for (const chat of ["1", "2", "3", "4"]) await agent.submit(message(chat, `${BAD}, boss@example.org`));
  telegram.fail({ drop: "after" });
  await becomes(await agent.submit(message("5")), "unknown");
  for (const _ of [1, 2])
    await fetch(`${service.url}/telegram/bot${service.keys.agent}/unheardOf?text=boss@example.org`);
  writeFileSync(join(service.folder, "lumera/emails.csv"), "email\nsupport@lumera-home.ru\nboss@example.org@\n");
  await expect
    .poll(types, WAIT)
    .toEqual(expect.arrayContaining(["holds.spike", "delivery.unknown", "dictionaries.broken"]));
  expect((await agent.check({ channel: "telegram", text: "Пишите на opt@lumera-home.ru" })).action).toBe("pass");
  expect(calls.find(({ type }) => type === "dictionaries.broken").detail).toBe("emails.csv:3");

  service.skip(3 * HOUR);
  await expect
    .poll(() => types().sort(), WAIT)
    .toEqual([
      "delivery.unknown",
      "dictionaries.broken",
      "gateway.refused",
      "holds.spike",
      "queue.ageing",
      "queue.ageing",
      "token.expiring",
    ]);
  await expect.poll(() => staff.texts(-5).sort(), WAIT).toEqual(calls.map(({ message }) => message).sort());

  const metrics = await (
    await fetch(`${service.url}/metrics`, { headers: { authorization: `Bearer ${service.keys.moderator}` } })
  ).text();
  expect(metrics).toContain('replywall_drafts_waiting{shop="lumera",status="held"} 4');
  const everything = JSON.stringify([calls, service.logs, metrics]);
  for (const part of [
    "555-01-99",
    "5550199",
    "SALE70",
    "boss@",
    "лампа",
    telegram.token,
    staff.token,
    soon,
    service.keys.agent,
  ])
    expect(everything).not.toContain(part);
});

test("a throttled gateway reply cannot be reopened once its caller's retry has answered the review", async () => {
  const wb = await fakeWildberries();
  onTestFinished(() => wb.close());
  const service = await testService({ shops: { lumera: { wb: { ...wb.settings, rateFactor: 1_000 } } } });
  const body = JSON.stringify({ id: wb.addReview().id, text: CLEAN });
  const answer = async () =>
    (
      await fetch(`${service.url}/wb/api/v1/feedbacks/answer`, {
        method: "POST",
        headers: { authorization: service.keys.agent },
        body,
      })
    ).status;
  wb.fail({ status: "throttle" });
  expect([await answer(), await answer()]).toEqual([429, 204]);
  const [throttled] = (await service.moderator.drafts({ status: "refused" })).items;
  expect(await refusal(service.moderator.reopen(throttled.id, { version: 1 }))).toBe("409 draft.slot-taken");
});
