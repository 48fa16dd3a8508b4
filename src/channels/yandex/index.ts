import type { Channel } from "../channel.js";
import { web } from "../web.js";

export const yandex: Channel = { ...web, name: "yandex" };
