import { unansweredRoutes } from "../gateways/marketplaces/unanswered.js";
import type { Route, Service } from "../route.js";
import { accessRoutes } from "./access.js";
import { decideRoutes } from "./decide.js";
import { moderationRoutes } from "./moderation/index.js";
import { statusRoutes } from "./status.js";
import { submitRoutes } from "./submit.js";

/** Every call of the API. Express tries them in order, so the busiest come first. */
export function createRoutes(service: Service): Route[] {
  const routes = [...submitRoutes, ...decideRoutes, ...unansweredRoutes, ...moderationRoutes, ...accessRoutes()];
  return [...routes, ...statusRoutes(service, routes)];
}
