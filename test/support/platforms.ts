import { onTestFinished } from "vitest";
import { fakeOzon } from "../fakes/ozon.js";
import { fakeTelegram } from "../fakes/telegram.js";
import { fakeWildberries } from "../fakes/wildberries.js";

async function started(start) {
  const fake = await start();
  onTestFinished(() => fake.close());
  return fake;
}

const marketplace = (start) => async () => {
  const fake = await started(start);
  return {
    fake,
    settings: fake.settings,
    target: () => ({ reviewId: fake.addReview().id }),
    published: () => fake.accepted.map(({ text }) => text),
  };
};

/** Each starts a fake, and gives its settings, a new target to write to, and the texts that have arrived. */
export const PLATFORMS = {
  async telegram() {
    const fake = await started(fakeTelegram);
    let chatId = 100;
    return {
      fake,
      settings: { token: fake.token, apiRoot: fake.url },
      target: () => ({ chatId: String(++chatId) }),
      published: () => fake.accepted("sendMessage").map(({ params }) => params.text),
    };
  },
  wb: marketplace(fakeWildberries),
  ozon: marketplace(fakeOzon),
};
