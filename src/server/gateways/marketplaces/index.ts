import type { Express } from "express";
import { channels } from "../../../channels/index.js";
import { isMarketplace } from "../../../channels/marketplace/define.js";
import type { Service } from "../../route.js";
import { createGateway } from "./gateway.js";

export function mountMarketplaceGateways(app: Express, service: Service): void {
  for (const channel of Object.values(channels)) {
    if (isMarketplace(channel)) app.use(`/${channel.name}`, createGateway(service, channel.marketplace));
  }
}
