import { describe, expect, test } from "vitest";
import { DAY } from "../../../../src/time.js";
import { BAD, GOOD, market, poll } from "../../../channels/marketplace/support.js";

const SORRY = "Нам жаль, что так вышло.";

describe.each(["ozon", "yandex"])("a review that is edited on %s", (channel) => {
  async function withReview() {
    const shop = await market(channel);
    const review = shop.fake.addReview({ text: "Первый" });
    /** Whether the review is listed once it reads so. */
    const reword = async (text) => {
      Object.assign(review, { text, reopened: true, status: "NEW" });
      return (await shop.responder.reviews(20)).ids.includes(review.id);
    };
    await reword("Первый");
    return { ...shop, review, reword, send: (text) => shop.responder.review(review.id, text) };
  }

  test("while its draft is held has one card, the newest, through any door", async () => {
    const { fake, service, review, reword, send, submit } = await withReview();
    const first = await send(BAD);
    for (const text of ["Второй", "Третий", "Первый"]) {
      expect(await reword(text)).toBe(true);
      const id = text === "Третий" ? (await submit({ reviewId: review.id }, BAD)).id : (await send(BAD)).draftId;
      const { items } = await service.moderator.drafts({ status: "held" });
      expect(items).toMatchObject([{ id, source: expect.stringContaining(text) }]);
    }
    await expect(service.moderator.approve(first.draftId, { version: 1, text: GOOD })).rejects.toMatchObject({
      status: 409,
    });
    expect(fake.accepted).toEqual([]);
  });

  test("while its reply is queued gets only the newer reply", async () => {
    const { fake, service, draft, reword, send } = await withReview();
    await service.owner.freeze({ frozen: true });
    const { draftId } = await send(GOOD);
    await reword("Второй");
    await send(SORRY);
    await service.owner.freeze({ frozen: false });
    await poll(() => fake.accepted.map(({ text }) => text)).toEqual([SORRY]);
    expect((await draft(draftId)).status).toBe("superseded");
  });

  test("does not take a reopened reply to its old wording beside the new one", async () => {
    const { fake, service, reword, send } = await withReview();
    fake.fail({ status: 400, message: "no" });
    const { draftId } = await send(GOOD);
    await reword("Второй");
    await send(SORRY);
    await expect(service.moderator.reopen(draftId, { version: 1 })).rejects.toMatchObject({ code: "draft.slot-taken" });
  });

  test("is not opened again by a read that lags behind the edit", async () => {
    const { reword, send } = await withReview();
    await send(GOOD);
    await reword("Второй");
    await send(SORRY);
    expect([await reword("Первый"), await reword("Второй")]).toEqual([false, false]);
  });

  test("is remembered for 35 days after it was last listed", async () => {
    const { service, review, reword, submit } = await withReview();
    service.skip(34 * DAY);
    await reword("Первый");
    service.skip(2 * DAY);
    expect((await submit({ reviewId: review.id }, BAD)).source).toContain("Первый");
  });
});
