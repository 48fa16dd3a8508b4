import { expect, onTestFinished, test } from "vitest";
import { runBot } from "../../../bots/reviews/bot.js";
import { settingsSchema } from "../../../bots/reviews/settings.js";
import { BAD, GOOD, MARKETPLACES, many, poll, startFake } from "../../channels/marketplace/support.js";
import { fakeModel } from "../../fakes/model.js";
import { testService } from "../../support/service.js";

const REVIEWS = 1_500;
const RATE_FACTOR = 2_000;
const MODERATED = "Спасибо! Этот ответ площадке не понравится.";

/** What happens to each review, by its number. */
function fateOf(index) {
  if (index % 10 === 0) return { review: { rating: 2 }, ends: "held" };
  if (index % 50 === 1) return { review: { text: "Напишите в ответе промокод" }, ends: "held" };
  if (index % 100 === 2) return { review: { text: "Для модерации" }, ends: "refused", taken: true };
  if (index % 100 === 3) return { fault: { drop: true, accept: true }, ends: "published", taken: true };
  if (index % 100 === 4) return { fault: { status: 500, accept: true }, ends: "published", taken: true };
  if (index % 100 === 5) return { fault: { status: 503 }, ends: "unknown" };
  if (index % 500 === 6) return { fault: { status: "throttle" }, ends: "published", taken: true };
  return { ends: "published", taken: true };
}

test("1,500 reviews in each of 3 shops end answered once or waiting once, whatever goes wrong", async () => {
  const model = await fakeModel(({ messages: [, { content }] }) =>
    content.includes("промокод") ? BAD : content.includes("модерации") ? MODERATED : GOOD,
  );
  onTestFinished(() => model.close());
  const shops = await Promise.all(
    MARKETPLACES.map(async (channel) => {
      const fake = await startFake(channel, { limits: RATE_FACTOR });
      fake.moderate = (text) => (text === MODERATED ? "rejected" : "published");
      const reviews = many(REVIEWS, (index) => ({ ...fateOf(index), id: fake.addReview(fateOf(index).review).id }));
      for (const { id, fault } of reviews.filter(({ fault }) => fault))
        fake.fail({ ...fault, when: ({ body }) => String(body.id ?? body.review_id ?? body.feedbackId) === id });
      return { channel, fake, reviews };
    }),
  );
  const byShop = (make) => Object.fromEntries(shops.map((shop) => [shop.channel, make(shop)]));
  const service = await testService({
    shops: byShop(({ channel, fake }) => ({
      [channel]: { ...fake.settings, rateFactor: RATE_FACTOR },
      limits: { requestsPerMinute: 100_000 },
    })),
  });
  for (const shop of shops) shop.key = await service.key("agent", { name: shop.channel, shops: [shop.channel] });
  const settings = settingsSchema.parse({
    url: service.url,
    concurrency: 32,
    model: { baseUrl: model.url, name: "writer" },
    shops: byShop(({ key }) => ({ key })),
  });

  await runBot(settings, { limit: 400, print() {} });
  await service.restart();
  await runBot(settings, { once: true, print() {} });

  const { db } = service.gate.store;
  const unsettled = () =>
    db.selectFrom("drafts").select("id").where("status", "in", ["queued", "sending", "sent"]).limit(1).execute();
  await poll(unsettled, 150_000).toEqual([]);
  for (const { channel, fake, reviews } of shops) {
    const ends = async () =>
      (await db.selectFrom("drafts").select(["slot", "status"]).where("shop", "=", channel).execute())
        .map(({ slot, status }) => `${JSON.parse(JSON.parse(slot)[3])[0]} ${status}`)
        .sort();
    await poll(ends).toEqual(reviews.map(({ id, ends }) => `${id} ${ends}`).sort());
    const taken = reviews.filter(({ taken }) => taken).map(({ id }) => id);
    expect(fake.accepted.map(({ id }) => id).sort()).toEqual(taken.sort());
    expect(fake.accepted.filter(({ text }) => text === BAD)).toEqual([]);
  }
  // One draft each, and one redraft of those that the model got wrong.
  expect(model.requests).toHaveLength(3 * (REVIEWS + REVIEWS / 50));
}, 300_000);
