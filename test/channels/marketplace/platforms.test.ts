import { describe, expect, test } from "vitest";
import { channels } from "../../../src/channels/index.js";
import { parseExact, stringifyExact } from "../../../src/channels/marketplace/exact-json.js";
import { HOUR, MINUTE } from "../../../src/time.js";
import { wbToken } from "../../fakes/wildberries.js";
import { BUSINESS_ID } from "../../fakes/yandex.js";
import { BAD, GOOD, many, market, poll, publishing } from "./support.js";

test.each([
  '{"id":3000000000817031943,"ids":[9007199254740993,1],"price":1.5}',
  '{"text":"card: 4000000000000002, 12n","id":7}',
])("%s survives parsing and writing", (text) => expect(stringifyExact(parseExact(text))).toBe(text));

describe("pacing", () => {
  const paceOf = (channel, settings, operation) => {
    const { platform } = channels[channel];
    return platform.connect(platform.settings.parse(settings), {}).pace({ operation })[0];
  };

  test.each([
    ["wb", { token: wbToken() }, "review.reply", 10_000, 36],
    ["wb", { token: "not-a-jwt" }, "question.answer", 10_000, 36],
    ["wb", { token: wbToken() }, "chat.message", 10_000, 20],
    ["wb", { token: wbToken({ acc: 1 }) }, "review.reply", HOUR, 5],
    ["wb", { token: wbToken({ acc: 1 }) }, "chat.message", HOUR, 1],
    ["wb", { token: wbToken({ acc: 2 }) }, "review.reply", 10_000, 10],
    ["ozon", { clientId: 1, apiKey: "k" }, "review.reply", 1_000, 50],
    ["ozon", { clientId: 1, apiKey: "k", rateFactor: 0.5 }, "review.reply", 1_000, 25],
    ["yandex", { apiKey: "k" }, "review.reply", HOUR, 1_000],
    ["yandex", { apiKey: "k" }, "question.answer", HOUR, 500],
  ])(
    "%s case %# allows nearly its documented limit, and never more",
    (channel, settings, operation, windowMs, limit) => {
      const { burst, intervalMs } = paceOf(channel, settings, operation);
      const most = burst + Math.ceil((windowMs - 1) / intervalMs) - 1;
      expect(most).toBeLessThanOrEqual(limit);
      expect(most).toBeGreaterThanOrEqual(limit * 0.95);
    },
  );

  test("at Wildberries' own rate, no read-back takes a turn while replies wait", async () => {
    const { fake, submit } = await market("wb", { fake: { limits: 1.1 }, settings: { rateFactor: 1 } });
    await Promise.all(many(14, () => submit({ reviewId: fake.addReview().id })));
    await poll(() => fake.accepted).toHaveLength(14);
    const first = fake.requests.slice(0, 14);
    expect(first.every(({ publishes }) => publishes)).toBe(true);
    expect(first.at(-1).at - first[0].at).toBeGreaterThan(2_400);
  });

  test("a Base token's second read is told when to come back, and spends nothing", async () => {
    const { fake, call } = await market("wb", { fake: { token: wbToken({ acc: 1 }) }, settings: { rateFactor: 1 } });
    const list = () => call("GET", "/api/v1/feedbacks?isAnswered=false&take=5&skip=0");
    await list();
    const { status, headers } = await list();
    expect([status, fake.requests.length]).toEqual([429, 1]);
    expect(Number(headers.get("x-ratelimit-retry"))).toBeGreaterThan(700);
  });

  test("Yandex Market never has more than four requests at once", async () => {
    const { fake, responder } = await market("yandex");
    fake.fail({ delayMs: 50, times: 12 });
    await Promise.all(many(12, () => responder.review(fake.addReview().id, GOOD)));
    expect([fake.accepted.length, fake.mostAtOnce]).toEqual([12, 4]);
  });
});

describe("Wildberries", () => {
  test("a 204 for a wrong id is never taken for published", async () => {
    const { submit, reaches } = await market("wb", { fake: { token: "an-old-style-token" } });
    const { id } = await submit({ reviewId: "no-such-review" });
    await reaches(id, "sent", 0);
    await reaches(id, "unknown", 5 * MINUTE);
  });

  test("a reply has one edit, which is checked too", async () => {
    const { fake, call, responder, reaches } = await market("wb");
    const { id } = fake.addReview();
    await reaches((await responder.review(id, GOOD)).draftId, "published");
    const edit = (text) => call("PATCH", "/api/v1/feedbacks/answer", { id, text });
    expect((await edit(BAD)).headers.get("x-replywall-status")).toBe("held");
    await reaches((await edit("Спасибо!")).draftId, "published");
    expect((await edit("Благодарим!")).status).toBe(409);
    expect(fake.accepted.map(({ text }) => text)).toEqual([GOOD, "Спасибо!"]);
  });

  test("an answer to a question that was seen answered is its edit", async () => {
    const { fake, call, responder, draft } = await market("wb");
    const { id } = fake.addQuestion();
    await responder.question(id, GOOD);
    await call("GET", `/api/v1/question?id=${id}`);
    await responder.question(id, GOOD);
    expect(fake.accepted).toHaveLength(1);
    expect((await draft((await responder.question(id, "50 мл")).draftId)).operation).toBe("question.edit");
    expect(fake.accepted.at(-1)).toMatchObject({ text: "50 мл", edit: true });
  });

  test("a declined question's text is checked", async () => {
    const { fake, call, responder } = await market("wb");
    await call("PATCH", "/api/v1/questions", { id: fake.addQuestion().id, answer: { text: BAD }, state: "none" });
    expect([fake.accepted, (await responder.questions(20)).ids]).toEqual([[], []]);
  });

  test("a review answered from the dashboard meanwhile is reported", async () => {
    const { fake, submit, reaches } = await market("wb");
    const { id } = fake.addReview({ replies: [{ text: "Ответ из кабинета" }] });
    expect((await reaches((await submit({ reviewId: id })).id, "refused")).note).toMatch(/already has another reply/);
  });

  test("one character is too short, and a chat that no buyer opened does not exist", async () => {
    const { submit, reaches } = await market("wb");
    expect((await submit({ reviewId: "1" }, "👍")).findings).toMatchObject([{ code: "rule.too-short" }]);
    expect((await reaches((await submit({ chatId: "1:none" })).id, "refused")).note).toMatch(/only a buyer can start/);
  });

  const PART = "--b\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Disposition: form-data; name=";
  const MULTIPART = 'multipart/form-data; boundary="b"';
  test.each([
    ["URL-encoded", "application/x-www-form-urlencoded", "replySign=sign-63&message=%D0%94%D0%B0%0A%21", 200],
    [
      "with unquoted names",
      MULTIPART,
      `${PART}replySign\r\n\r\nsign-63\r\n${PART}message\r\n\r\nДа\n!\r\n--b--\r\n`,
      200,
    ],
    ["cut short", MULTIPART, `${PART}replySign\r\n\r\nsign-63\r\n${PART}message\r\n\r\nДа`, 400],
    ["cut short in a file", MULTIPART, `${PART}file; filename=a.png\r\n\r\nPNG`, 400],
    ["of too many parts", MULTIPART, `${`${PART}a\r\n\r\n1\r\n`.repeat(5_000)}--b--\r\n`, 400],
    ["that is empty", MULTIPART, "", 400],
    ["that is JSON", "application/json", "{}", 400],
  ])("a chat form %s", async (_, type, body, status) => {
    const { fake, call } = await market("wb");
    fake.addChat({ id: "c" });
    expect((await call("POST", "/api/v1/seller/message", body, { "content-type": type })).status).toBe(status);
    expect(fake.accepted.map(({ text }) => text)).toEqual(status === 200 ? ["Да\n!"] : []);
  });

  test("a chat's file is downloaded byte for byte", async () => {
    const { service } = await market("wb");
    const headers = { authorization: `Bearer ${service.keys.agent}` };
    const response = await fetch(`${service.url}/wb/api/v1/seller/download/d41d-8cd9`, { headers });
    expect([...new Uint8Array(await response.arrayBuffer())]).toEqual([0x89, 0x50, 0xff, 0x00]);
  });
});

describe("Ozon", () => {
  test.each([
    [400, "cannot comment on empty review", "refused", /only a rating/],
    [403, "not available with existing subscription", "refused", /Premium Pro/],
    [403, "chat not started", "refused", /until the buyer writes/],
    [403, "access period has expired", "refused", /48 hours/],
    [403, "Api-Key is missing a required role for a method", "refused", /lacks the role/],
    [403, "Offer not signed", "refused", /agreement/],
    [404, "Invalid Api-Key, please contact support", "queued", /does not accept the token/],
    [500, "Circle is open", "queued", /few minutes/],
  ])("%i %s leaves a draft %s, in plain words", async (status, message, expected, words) => {
    const { fake, submit, draft } = await market("ozon");
    fake.fail({ status, message });
    const { id } = await submit({ reviewId: fake.addReview().id });
    await poll(() => draft(id)).toMatchObject({ status: expected, note: expect.stringMatching(words) });
    expect(publishing(fake)).toHaveLength(1);
  });

  test("a 200 that confirms nothing is doubt", async () => {
    const { fake, submit, reaches } = await market("ozon");
    fake.accept = () => ({});
    await reaches((await submit({ reviewId: fake.addReview().id })).id, "unknown", 0);
  });

  test("a held chat message expires 48 hours after the buyer's", async () => {
    const { fake, service, responder, draft, reaches } = await market("ozon");
    const at = Date.now() - 47 * HOUR;
    const { id } = fake.addChat({ at });
    await responder.readChat(id);
    const { draftId } = await responder.chat(id, BAD);
    expect(Date.parse((await draft(draftId)).deadline)).toBe(at + 48 * HOUR);
    service.skip(HOUR);
    await reaches(draftId, "expired");
  });

  test("a message's 19-digit id comes through exactly", async () => {
    const { fake, responder } = await market("ozon");
    const chat = fake.addChat();
    expect((await responder.readChat(chat.id)).text).toContain(`"message_id":${chat.replies[0].id},`);
  });

  test("the shop's own site passes under a review but not under a question", async () => {
    const { fake, submit } = await market("ozon");
    const text = "Состав есть на сайте lumera-home.ru";
    expect((await submit({ reviewId: fake.addReview().id }, text)).findings).toEqual([]);
    expect((await submit({ questionId: fake.addQuestion().id }, text)).findings).toMatchObject([{ kind: "rule" }]);
  });

  test("a review is marked as processed only if the gateway's caller asked", async () => {
    const { fake, call } = await market("ozon");
    const review = fake.addReview();
    const { body } = await call("POST", "/v1/review/comment/create", { review_id: review.id, text: GOOD });
    expect([body.comment_id, review.status]).toEqual([review.replies[0].id, undefined]);
  });
});

describe("Yandex Market", () => {
  test("a buyer's edit opens the review again, and merely seeing it does not", async () => {
    const { fake, submit, responder, reaches } = await market("yandex");
    const review = fake.addReview();
    await reaches((await submit({ reviewId: review.id })).id, "published");
    review.reopened = true;
    expect((await responder.reviews(20)).ids).toEqual([]);
    review.text = "Через неделю крем расслоился";
    expect((await responder.reviews(20)).ids).toEqual([review.id]);
    await responder.review(review.id, "Нам жаль, что так вышло.");
    expect(fake.accepted).toHaveLength(2);
  });

  test("a duplicate of a comment that is there counts as that comment", async () => {
    const { fake, submit, reaches } = await market("yandex");
    const { id } = fake.addReview({ replies: [{ id: "55", text: GOOD, at: Date.now() }] });
    expect((await reaches((await submit({ reviewId: id })).id, "published")).remoteId).toBe("55");
  });

  test("a reply is found past the first page of comments", async () => {
    const { fake, submit, reaches } = await market("yandex");
    const replies = many(60, () => ({ id: fake.newId(), text: "Согласна", at: Date.now(), buyer: true }));
    await reaches((await submit({ reviewId: fake.addReview({ replies }).id })).id, "published");
  });

  test("a comment and an answer can be edited, and an answer commented on", async () => {
    const { fake, call, responder, reaches } = await market("yandex");
    const feedbackId = BigInt(fake.addReview().id);
    const { id } = (await responder.review(feedbackId, GOOD)).body.result;
    const { entity } = (await responder.question(fake.addQuestion().id, GOOD)).body.result;
    for (const [path, body] of [
      [
        `/v2/businesses/${BUSINESS_ID}/goods-feedback/comments/update`,
        { feedbackId, comment: { id, text: "Спасибо!" } },
      ],
      [
        `/v1/businesses/${BUSINESS_ID}/goods-questions/update`,
        { operationType: "UPDATE", entityId: entity, text: "50 мл" },
      ],
      [
        `/v1/businesses/${BUSINESS_ID}/goods-questions/update`,
        { operationType: "CREATE", parentEntityId: entity, text: "Или 75" },
      ],
    ])
      await reaches((await call("POST", path, body)).draftId, "published");
    expect(fake.accepted.slice(2)).toMatchObject([
      { text: "Спасибо!", edit: true },
      { text: "50 мл", edit: true },
      { kind: "answer" },
    ]);
  });

  test("a failed look-up of the account is no doubt, and a configured one needs none", async () => {
    const looking = await market("yandex");
    looking.fake.fail({ path: /campaigns/, status: 500 });
    await looking.submit({ reviewId: looking.fake.addReview().id });
    await poll(() => looking.fake.accepted).toHaveLength(1);

    const { fake, submit } = await market("yandex", { settings: { businessId: BUSINESS_ID } });
    await submit({ reviewId: fake.addReview().id });
    await poll(() => fake.accepted).toHaveLength(1);
    expect(fake.requests[0].publishes).toBe(true);
  });
});
