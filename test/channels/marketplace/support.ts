import { stringify } from "lossless-json";
import { expect, onTestFinished } from "vitest";
import { parseExact } from "../../../src/channels/marketplace/exact-json.js";
import { CLIENTS } from "../../fakes/marketplace-clients.js";
import { fakeOzon } from "../../fakes/ozon.js";
import { fakeWildberries } from "../../fakes/wildberries.js";
import { fakeYandex } from "../../fakes/yandex.js";
import { testService } from "../../support/service.js";

export const FAKES = { wb: fakeWildberries, ozon: fakeOzon, yandex: fakeYandex };
export const MARKETPLACES = Object.keys(FAKES);

export const GOOD = "Спасибо за отзыв! Рады, что крем понравился.";
export const BAD = "Дарим промокод SALE70, звоните +7 916 555-01-99";

export const ADD = { review: "addReview", question: "addQuestion", chat: "addChat" };
export const KINDS = Object.keys(ADD);

export const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const publishing = (fake) => fake.requests.filter(({ publishes }) => publishes);

export const poll = (read, timeout = 15_000) => expect.poll(read, { timeout, interval: 25 });

/** A fake that is closed after the test, which fails if anything that passed through it broke the vendor's spec. */
export async function startFake(channel, options = {}) {
  const fake = await FAKES[channel](options);
  onTestFinished(async () => {
    await fake.close();
    expect(fake.violations).toEqual([]);
  });
  return fake;
}

/** Calls a gateway as a responder would. With the specs at hand, the answer must fit them. */
export function gatewayCaller(url, channel, key, fake, signal?) {
  return async (method, path, body?, headers = {}) => {
    const response = await fetch(`${url}/${channel}${path}`, {
      method,
      signal,
      headers: { [channel === "wb" ? "authorization" : "api-key"]: key, ...headers },
      body: body instanceof FormData || typeof body === "string" ? body : stringify(body),
    });
    const text = await response.text();
    expect(fake.check(method, path.split("?")[0], response.status, text)).toEqual([]);
    const draftId = response.headers.get("x-replywall-draft");
    return {
      status: response.status,
      ok: response.ok,
      headers: response.headers,
      text,
      body: parseExact(text),
      draftId,
    };
  };
}

/** The real service with one marketplace, at a thousand times the documented rates unless `settings` say otherwise. */
export async function market(channel, { fake: options = {}, settings = {}, config = {} } = {}) {
  const fake = await startFake(channel, options);
  const service = await testService({
    ...config,
    shops: { lumera: { [channel]: { ...fake.settings, rateFactor: 1_000, ...settings } } },
  });
  const call = gatewayCaller(service.url, channel, service.keys.agent, fake);
  const draft = (id) => service.agent.draft(id);
  return {
    fake,
    service,
    draft,
    submit: (target, text = GOOD, more = {}) => service.agent.submit({ channel, target, text, ...more }),
    call,
    responder: CLIENTS[channel](call),
    /** Waits for a status. Each look moves the service's clock on by `stepMs`, to bring the next read-back nearer. */
    async reaches(id, status, stepMs = 100) {
      await poll(async () => {
        const { status } = await draft(id);
        if (status === "sent" || status === "unknown") service.skip(stepMs);
        return status;
      }).toBe(status);
      return draft(id);
    },
  };
}
