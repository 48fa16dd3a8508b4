import type { Route } from "../../route.js";

export const moderationRoutes: readonly Route[] = [];
