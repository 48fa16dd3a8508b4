import { ModerationClient } from "../../src/client/index.js";
import { POSTGRES, testService } from "../support/service.js";

export const DIALECTS = POSTGRES ? ["sqlite", "postgres"] : ["sqlite"];

/** `testService` with clients that have the moderation calls, and short ways to submit and download. */
export async function moderationService(settings = {}) {
  const service = await testService(settings);
  const client = (key, more = {}) => new ModerationClient({ url: service.url, key, ...more });
  let reviews = 0;
  return Object.assign(service, {
    client,
    moderator: client(service.keys.moderator),
    owner: client(service.keys.owner),
    reply: (text, more = {}) =>
      service.agent.submit({ channel: "wb", target: { reviewId: `r${++reviews}` }, text, ...more }),
    async download(path) {
      const response = await fetch(service.url + path, { headers: { authorization: `Bearer ${service.keys.owner}` } });
      return Buffer.from(await response.arrayBuffer());
    },
  });
}
