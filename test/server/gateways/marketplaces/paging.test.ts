import { describe, expect, test } from "vitest";
import { ADD, BAD, GOOD, MARKETPLACES, many, market } from "../../../channels/marketplace/support.js";
import { CLIENTS } from "../../../fakes/marketplace-clients.js";

const SIZE = 20;

async function pagesOf(list) {
  const pages = [];
  let next: unknown;
  do {
    const page = await list(SIZE, next);
    pages.push(page.ids);
    next = page.next;
  } while (next !== undefined);
  return pages;
}

describe.each(MARKETPLACES)("%s's unanswered list", (channel) => {
  test.each([
    ["review", "none", () => false],
    ["review", "all", () => true],
    ["review", "the first 130", (index) => index < 130],
    ["review", "every third", (index) => index % 3 === 0],
    ["review", "the last 100", (index) => index >= 75],
    ["question", "every third", (index) => index % 3 === 0],
  ])("of 175 %ss with %s held gives the rest once each, in full pages", async (kind, _, isHeld) => {
    const { fake, submit, responder } = await market(channel);
    const ids = many(175, () => fake[ADD[kind]]().id);
    await Promise.all(ids.filter((_, index) => isHeld(index)).map((id) => submit({ [`${kind}Id`]: id }, BAD)));
    const pages = await pagesOf(responder[`${kind}s`]);
    expect(pages.flat()).toEqual(ids.filter((_, index) => !isHeld(index)));
    expect(pages.slice(0, -1).filter(({ length }) => length !== SIZE)).toEqual([]);
  });

  test("a poller that reads only the first page gets through everything", async () => {
    const { fake, service, responder } = await market(channel);
    many(70, () => fake.addReview());
    let drafted = 0;
    for (let polls = 0; polls < 6; polls++) {
      for (const id of (await responder.reviews(SIZE)).ids) await responder.review(id, drafted++ < 45 ? BAD : GOOD);
    }
    const held = (await service.moderator.drafts({ status: "held" })).items;
    expect([drafted, held.length, fake.accepted.length]).toEqual([70, 45, 25]);
  });

  test("holding a page's reviews does not make the next page skip any", async () => {
    const { fake, responder } = await market(channel);
    const ids = many(70, () => fake.addReview().id);
    await responder.review(ids[3], BAD);
    const pages = await pagesOf(async (size, next) => {
      const page = await responder.reviews(size, next);
      for (const id of page.ids) await responder.review(id, BAD);
      return page;
    });
    expect(pages.flat()).toEqual(ids.toSpliced(3, 1));
  });

  test("a review stays off it when rejected or refused, and returns when its draft is withdrawn", async () => {
    const { fake, service, submit, responder } = await market(channel);
    const [rejected, refused, withdrawn] = many(3, () => fake.addReview().id);
    await service.moderator.reject((await submit({ reviewId: rejected }, BAD)).id, { version: 1 });
    fake.fail({ status: 400 });
    expect((await responder.review(refused, GOOD)).status).toBe(400);
    await service.agent.withdraw((await submit({ reviewId: withdrawn }, BAD)).id);
    expect((await responder.reviews(SIZE)).ids).toEqual([withdrawn]);
  });

  test("a failure of a later read shortens the page and loses nothing", async () => {
    const { fake, submit, responder } = await market(channel);
    const ids = many(30, () => fake.addReview().id);
    await submit({ reviewId: ids[0] }, BAD);
    let reads = 0;
    fake.fail({ path: /feedback|review/, status: 500, when: () => ++reads === 2 });
    expect((await responder.reviews(SIZE)).ids).toEqual(ids.slice(1, SIZE));
    expect((await pagesOf(responder.reviews)).flat()).toEqual(ids.slice(1));
  });
});

test("Wildberries' count leaves out what its list does, and a page can be asked for out of order", async () => {
  // Python's `requests` writes False, which the spec does not allow.
  const { fake, submit, responder, call } = await market("wb", { fake: { validate: false } });
  const ids = many(50, () => fake.addReview().id);
  for (const id of ids.slice(0, 5)) await submit({ reviewId: id }, BAD);
  const { ids: page, answer } = await responder.reviews(10, 30);
  expect([page, answer.body.data.countUnanswered]).toEqual([ids.slice(35, 45), 45]);
  const { body } = await call("GET", "/api/v1/feedbacks?isAnswered=False&take=1&skip=0");
  expect(body.data.feedbacks[0].id).toBe(ids[5]);
});

test("Ozon's list of all reviews hides none, and its old list hides what the new one does", async () => {
  const { fake, submit, call } = await market("ozon");
  await submit({ reviewId: fake.addReview().id }, BAD);
  expect((await call("POST", "/v2/review/list", { limit: 20 })).body.reviews).toHaveLength(1);
  expect((await call("POST", "/v1/review/list", { limit: 20, status: "UNPROCESSED" })).body.reviews).toEqual([]);
});

test("Yandex's cursor works under its other name, page_token", async () => {
  const { fake, submit, call } = await market("yandex");
  const ids = many(70, () => fake.addReview().id);
  await submit({ reviewId: ids[0] }, BAD);
  const { reviews } = CLIENTS.yandex((method, path, body) =>
    call(method, path.replace("pageToken", "page_token"), body),
  );
  expect((await pagesOf(reviews)).flat()).toEqual(ids.slice(1));
});

test("an Ozon question that has an answer is not offered to a bot, whatever its status", async () => {
  const { fake, service } = await market("ozon");
  fake.addQuestion({ replies: [{ id: "1", text: GOOD }] });
  const { id } = fake.addQuestion();
  const { items } = await service.agent.unanswered({ channel: "ozon", kind: "question" });
  expect(items.map(({ target }) => target)).toEqual([{ questionId: id }]);
});
