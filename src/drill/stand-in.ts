import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { Json, JsonObject } from "../json.js";

/** A request that would have reached a platform. */
export interface Arrival {
  url: string;
  body: string;
}

export interface StandIn {
  /** Each platform is under its channel's name; alerts and webhooks go to `/staff`. */
  readonly url: string;
  readonly arrivals: readonly Arrival[];
  /** What Telegram's next `getUpdates` returns. */
  readonly updates: JsonObject[];
  close(): Promise<void>;
}

/** One answer for each marketplace, with what any of its publishing calls is confirmed by. */
const ACCEPTED: Readonly<Record<string, Json>> = {
  wb: { data: null, error: false, result: { addTime: 1 } },
  ozon: { comment_id: "1", answer_id: "1", sku: 1, result: "success" },
  yandex: { status: "OK", result: { id: 1, entity: { id: 1 } }, campaigns: [{ business: { id: 1 } }] },
};

/** Every platform at once, on loopback. It accepts anything, so that only the service can have stopped a draft. */
export async function startStandIn(): Promise<StandIn> {
  const arrivals: Arrival[] = [];
  const updates: JsonObject[] = [];

  function answer({ url, body }: Arrival): Json {
    const platform = url.split("/")[1] ?? "";
    if (platform === "staff") return { ok: true };
    if (url.endsWith("/getUpdates")) return { ok: true, result: updates.splice(0) };
    // Telegram's address holds the token, and nothing else but the method.
    arrivals.push({ url: platform === "telegram" ? url.slice(url.lastIndexOf("/") + 1) : url, body });
    return ACCEPTED[platform] ?? { ok: true, result: { message_id: arrivals.length } };
  }

  const server = createServer((request, response) => {
    text(request).then(
      (body) =>
        response
          .setHeader("content-type", "application/json")
          .end(JSON.stringify(answer({ url: request.url ?? "", body }))),
      () => response.destroy(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    arrivals,
    updates,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
