import type { Route } from "../../route.js";
import { dictionaryRoutes } from "./dictionaries.js";
import { historyRoutes } from "./history.js";
import { queueRoutes } from "./queue.js";

export const moderationRoutes: readonly Route[] = [...queueRoutes, ...historyRoutes, ...dictionaryRoutes];
