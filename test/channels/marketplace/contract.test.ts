import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { DAY, HOUR } from "../../../src/time.js";
import { testService } from "../../support/service.js";
import { ADD, BAD, FAKES, GOOD, KINDS, MARKETPLACES, market, poll, publishing } from "./support.js";

const LIMITS = {
  wb: { review: 5_000, question: 5_000, chat: 1_000 },
  ozon: { review: 3_000, question: 3_000, chat: 1_000 },
  yandex: { review: 4_096, question: 5_000, chat: 4_096 },
};

const words = (length) =>
  "Спасибо вам. "
    .repeat(length / 10)
    .slice(0, length - 1)
    .concat("!");

describe.each(MARKETPLACES)("%s", (channel) => {
  // Wildberries shows no moderation state for a question's answer, and nobody does for a chat.
  const finalOf = (kind) => (kind === "chat" || (kind === "question" && channel === "wb") ? "sent" : "published");

  test.each(KINDS)("a clean text for a %s goes out once, exactly as it was checked", async (kind) => {
    const { fake, submit, reaches } = await market(channel);
    const { id } = fake[ADD[kind]]();
    const text = ' Спасибо, "Анна"!\nЖдём вас снова 🙂 \\ ';
    await reaches((await submit({ [`${kind}Id`]: id }, text)).id, finalOf(kind));
    expect(fake.accepted).toEqual([{ kind, id, text }]);
  });

  test.each(KINDS)("the length limit of a %s is its own", async (kind) => {
    const { fake, submit } = await market(channel);
    const limit = LIMITS[channel][kind];
    const target = () => ({ [`${kind}Id`]: fake[ADD[kind]]().id });
    expect(await submit(target(), words(limit + 1))).toMatchObject({ status: "held", findings: [{ kind: "rule" }] });
    expect((await submit(target(), words(limit))).status).toBe("queued");
    await poll(() => fake.accepted.map(({ text }) => text.length)).toEqual([limit]);
  });

  test("a held reply stays in, and its edit goes out", async () => {
    const { fake, service, submit, reaches } = await market(channel);
    const held = await submit({ reviewId: fake.addReview().id }, BAD);
    expect(held.status).toBe("held");
    await service.moderator.approve(held.id, { version: held.version, text: GOOD });
    await reaches(held.id, "published");
    expect(fake.accepted.map(({ text }) => text)).toEqual([GOOD]);
  });

  test("a review takes one reply", async () => {
    const { fake, submit, reaches } = await market(channel);
    const target = { reviewId: fake.addReview().id };
    const drafts = await Promise.all([submit(target), submit(target), submit(target)]);
    expect(new Set(drafts.map(({ id }) => id)).size).toBe(1);
    await reaches(drafts[0].id, "published");
    await expect(submit(target, "Другой ответ")).rejects.toMatchObject({ status: 409 });
    expect(fake.accepted).toHaveLength(1);
  });

  test("a throttled send waits as long as it was told to, and so does the next", async () => {
    const { fake, submit, draft, reaches } = await market(channel);
    fake.fail({ status: "throttle", retryAfter: 2 });
    const first = await submit({ reviewId: fake.addReview().id });
    await poll(async () => (await draft(first.id)).note).toMatch(/request limit/);
    const second = await submit({ reviewId: fake.addReview().id });
    await poll(() => fake.accepted.length).toBe(2);
    const [refused, ...later] = publishing(fake);
    for (const { at } of later) expect(at - refused.at).toBeGreaterThanOrEqual(1_990);
    for (const { id } of [first, second]) await reaches(id, "published");
  });

  describe.each(KINDS)("in doubt about a %s", (kind) => {
    test.each([{ drop: true }, { status: 500 }])("%o after accepting is settled by reading back", async (fault) => {
      const { fake, submit, reaches } = await market(channel);
      fake.fail({ ...fault, accept: true });
      const { id } = await submit({ [`${kind}Id`]: fake[ADD[kind]]().id });
      await reaches(id, "unknown", 0);
      await reaches(id, finalOf(kind));
      expect(publishing(fake)).toHaveLength(1);
    });

    test("a 5xx that lost the text waits for a person, who may resend it", async () => {
      const { fake, service, submit, draft, reaches } = await market(channel);
      fake.fail({ status: 503 });
      const item = fake[ADD[kind]]();
      // The buyer's own words prove nothing.
      if (kind === "chat") fake.say(item, GOOD);
      const { id } = await submit({ [`${kind}Id`]: item.id });
      await reaches(id, "unknown", 0);
      const asked = fake.requests.length;
      service.skip(1_000);
      await poll(() => fake.requests.length).toBeGreaterThan(asked);
      await sleep(100);
      expect([(await draft(id)).status, publishing(fake).length]).toEqual(["unknown", 1]);

      await service.moderator.settle(id, { version: 1, as: "resend" });
      await reaches(id, finalOf(kind));
      expect(fake.accepted).toHaveLength(1);
    });
  });

  test("the same words said earlier in a chat do not settle a doubt", async () => {
    const { fake, service, submit, draft, reaches } = await market(channel);
    const chat = fake.addChat({ at: Date.now() - 2 * HOUR });
    chat.replies.push({ id: fake.newId(), text: GOOD, at: Date.now() - HOUR });
    fake.fail({ drop: true });
    const { id } = await submit({ chatId: chat.id });
    await reaches(id, "unknown", 0);
    service.skip(1_000);
    await poll(() => fake.requests.some(({ path }) => /events|history/.test(path))).toBe(true);
    await sleep(100);
    expect((await draft(id)).status).toBe("unknown");
  });

  test("accepted is not published: a refusal by moderation is shown, and can be edited", async () => {
    const { fake, service, submit, draft, reaches } = await market(channel);
    let looks = 0;
    fake.moderate = () => "pending";
    const { id } = await submit({ reviewId: fake.addReview().id });
    await reaches(id, "sent", 0);
    fake.moderate = () => (looks++ < 4 ? "pending" : "rejected");
    expect((await reaches(id, "refused", 500)).note).toMatch(/did not pass the platform's moderation/);
    const russian = service.client(service.keys.agent, { language: "ru" });
    expect((await russian.draft(id)).note).toMatch(/не прошёл модерацию/);
    await service.moderator.reopen(id, { version: 1 });
    expect((await draft(id)).status).toBe("held");
  });

  test("a reply that never shows up goes to a person", async () => {
    const { fake, submit, reaches } = await market(channel);
    fake.moderate = () => "unseen";
    const { id } = await submit({ reviewId: fake.addReview().id });
    await reaches(id, "sent", 0);
    expect((await reaches(id, "unknown", DAY / 4)).note).toMatch(/never showed it/);
    expect(fake.accepted).toHaveLength(1);
  });

  test("a failing read-back changes nothing and is tried again", async () => {
    const { fake, submit, reaches } = await market(channel);
    fake.fail({ path: /feedback$|comment\/list$|comments$/, status: 500, times: 2 });
    await reaches((await submit({ reviewId: fake.addReview().id })).id, "published", 500);
    expect(fake.accepted).toHaveLength(1);
  });

  test("a closed chat is a refusal for good", async () => {
    const { fake, submit, reaches } = await market(channel);
    const { note } = await reaches((await submit({ chatId: fake.addChat({ closed: true }).id })).id, "refused");
    expect(note).toMatch(/closed|refused the request/);
    expect(publishing(fake)).toHaveLength(1);
  });

  test("with a rejected token a draft waits, and nothing shows the token", async () => {
    const { fake, service, submit, draft } = await market(channel);
    const token = fake.settings.token ?? fake.settings.apiKey;
    fake.fail({ status: 400, message: `bad token ${token}` });
    fake.fail({ status: 401 });
    const quoted = await submit({ reviewId: fake.addReview().id });
    await poll(async () => (await draft(quoted.id)).note).toMatch(/bad token \[hidden\]/);
    const { id } = await submit({ reviewId: fake.addReview().id });
    await poll(() => draft(id)).toMatchObject({
      status: "queued",
      note: expect.stringMatching(/does not accept the token/),
    });
    service.skip(HOUR);
    await poll(() => fake.accepted.length).toBe(1);
    const stored = await service.gate.store.db.selectFrom("texts").select("body").execute();
    expect(JSON.stringify([stored, service.logs])).not.toContain(token);
  });

  test("an unreachable platform loses nothing", async () => {
    const gone = await FAKES[channel]();
    await gone.close();
    const { agent } = await testService({ shops: { lumera: { [channel]: gone.settings } } });
    const { id } = await agent.submit({ channel, target: { reviewId: "17" }, text: GOOD });
    await poll(() => agent.draft(id)).toMatchObject({
      status: "queued",
      note: expect.stringMatching(/Could not connect/),
    });
  });

  test.each([
    [{ target: {} }, "target"],
    [{ target: { reviewId: "17", orderId: "1" } }, "target.orderId"],
    [{ target: { questionId: "17" }, operation: "review.reply" }, "target.reviewId"],
    [{ operation: "price.set" }, "operation"],
    [{ operation: "constructor" }, "operation"],
    [{ format: "html" }, "format"],
    [{ text: undefined }, "text"],
    [{ text: undefined, payload: { text: GOOD, link: "https://example.org" } }, "payload.link"],
  ])("%j is refused by its field", async (request, field) => {
    const { agent } = await testService();
    const draft = { channel, target: { reviewId: "17" }, text: GOOD, ...request };
    await expect(agent.submit(draft)).rejects.toMatchObject({ status: 400, field });
  });
});
