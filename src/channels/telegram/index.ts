import type { Channel } from "../channel.js";
import { web } from "../web.js";

export const telegram: Channel = { ...web, name: "telegram" };
