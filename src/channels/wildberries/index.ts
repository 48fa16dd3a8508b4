import type { Channel } from "../channel.js";
import { web } from "../web.js";

export const wildberries: Channel = { ...web, name: "wb" };
