import type { Express } from "express";
import type { Service } from "../../route.js";

export function mountMarketplaceGateways(_app: Express, _service: Service): void {}
