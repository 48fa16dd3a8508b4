import type { Reply } from "../../../channels/channel.js";
import { MarketplaceConnection } from "../../../channels/marketplace/connection.js";
import { stringifyExact } from "../../../channels/marketplace/exact-json.js";
import type { ChannelName } from "../../../check/types.js";
import type { Gate, Shop } from "../../../gate/gate.js";
import { Refusal } from "../../../gate/refusal.js";

/** One shop's marketplace, as a caller reaches it. */
export interface Door {
  gate: Gate;
  shop: Shop;
  connection: MarketplaceConnection;
}

export function doorOf(gate: Gate, shop: Shop, channel: ChannelName): Door {
  const connection = shop.connections.get(channel);
  if (connection instanceof MarketplaceConnection) return { gate, shop, connection };
  const message = `The shop "${shop.name}" has no marketplace credentials under "${channel}" in the config.`;
  throw new Refusal(403, "channel.not-connected", message, { field: "channel" });
}

export const jsonReply = (status: number, value: unknown, headers?: Reply["headers"]): Reply => ({
  status,
  headers: { ...headers, "content-type": "application/json; charset=utf-8" },
  body: stringifyExact(value),
});
