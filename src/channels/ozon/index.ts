import type { Channel } from "../channel.js";
import { web } from "../web.js";

export const ozon: Channel = { ...web, name: "ozon" };
