import { describe, expect, test } from "vitest";
import { BAD, market } from "../../../channels/marketplace/support.js";
import { BUSINESS_ID } from "../../../fakes/yandex.js";

const LONG_ID = 9_000_000_000_000_000_001n;
const SKIP = `/v2/businesses/${BUSINESS_ID}/goods-feedback/skip-reaction`;

describe.each([
  ["wb", "wasViewed", "/api/v1/questions", { id: "q1", wasViewed: true }],
  ["ozon", "review/change-status", "/v1/review/change-status", { review_ids: ["r1"], status: "PROCESSED" }],
  ["ozon", "review/change-status", "/v2/review/change-status", { review_ids: ["r1"], status: "VIEWED" }],
  ["ozon", "question/change-status", "/v1/question/change-status", { question_ids: ["q1"], status: "VIEWED" }],
  ["ozon", "chat/read", "/v2/chat/read", { chat_id: "c1", from_message_id: LONG_ID }],
  ["ozon", "chat/read", "/v2/chat/read", { chat_id: "c1" }],
  ["yandex", "skip-reaction", SKIP, { feedbackIds: [LONG_ID] }],
])("%s's %s at %s", (channel, name, path, body) => {
  const method = channel === "wb" ? "PATCH" : "POST";
  const arrived = (fake) => fake.requests.filter((request) => request.path === path);

  test("is refused by default, with the setting that allows it", async () => {
    const { fake, call } = await market(channel);
    const { status, text } = await call(method, path, body);
    expect([status, arrived(fake)]).toEqual([403, []]);
    expect(text).toContain(name);
    expect(text).toContain(`shops.lumera.${channel}.statusCalls`);
  });

  test("passes once it is named, with nothing but its ids and status", async () => {
    const { fake, call } = await market(channel, { settings: { statusCalls: [name] } });
    fake.addQuestion({ id: "q1" });
    expect((await call(method, `${path}?text=1`, { ...body, text: BAD, state: "wbRu" })).status).toBe(200);
    expect((await call(method, path, { ...body, [Object.keys(body)[0]]: { text: BAD } })).status).toBe(400);
    expect(arrived(fake).map(({ query, body }) => [query, body])).toEqual([[{}, body]]);
  });
});

test("naming one call allows no other, and an answer that comes with a mark is still checked", async () => {
  const ozon = await market("ozon", { settings: { statusCalls: ["chat/read"] } });
  expect((await ozon.call("POST", "/v2/review/change-status", { review_ids: ["1"], status: "NEW" })).status).toBe(403);
  const yandex = await market("yandex", { settings: { statusCalls: ["skip-reaction"] } });
  expect((await yandex.call("POST", `${SKIP}?sourceType=ADVERTISER`, { feedbackIds: [1] })).status).toBe(403);

  const { fake, call } = await market("wb", { settings: { statusCalls: ["wasViewed"] } });
  const body = { id: fake.addQuestion().id, wasViewed: true, answer: { text: BAD }, state: "wbRu" };
  expect((await call("PATCH", "/api/v1/questions", body)).headers.get("x-replywall-status")).toBe("held");
  expect(fake.requests).toEqual([]);
});

test("the config takes only the names of status calls", async () => {
  await expect(market("ozon", { settings: { statusCalls: ["review/comment/delete"] } })).rejects.toThrow(
    /expected one of: review\/change-status/,
  );
});
