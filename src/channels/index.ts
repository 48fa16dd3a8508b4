import type { ChannelName } from "../check/types.js";
import type { Channel } from "./channel.js";
import { ozon } from "./ozon/index.js";
import { telegram } from "./telegram/index.js";
import { web } from "./web.js";
import { wildberries } from "./wildberries/index.js";
import { yandex } from "./yandex/index.js";

export const channels: Readonly<Record<ChannelName, Channel>> = { telegram, wb: wildberries, ozon, yandex, web };
