import type { Express } from "express";
import type { Service } from "../../route.js";

export function mountTelegramGateway(_app: Express, _service: Service): void {}
