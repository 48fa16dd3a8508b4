import { z } from "zod";
import { shopsOf } from "../../gate/gate.js";
import { Refusal } from "../../gate/refusal.js";
import { createMetrics } from "../metrics.js";
import { openApiDocument } from "../openapi.js";
import { type Route, route, type Service } from "../route.js";

/** What the service says of itself. `others` are the rest of the API's routes. */
export function statusRoutes(service: Service, others: readonly Route[]): Route[] {
  const metrics = createMetrics(service.gate);
  let document: Record<string, unknown> | undefined;
  const routes: Route[] = [
    route({
      method: "get",
      path: "/healthz",
      summary: "200 while the database answers, 503 otherwise.",
      role: "open",
      answer: z.object({ status: z.literal("ok") }),
      async handle({ gate }) {
        await gate.store.probe();
        return { status: "ok" as const };
      },
    }),
    route({
      method: "get",
      path: "/metrics",
      summary: "Prometheus metrics, for a key that has every shop.",
      role: "moderator",
      answer: metrics.contentType,
      async handle({ gate, actor, response }) {
        if (shopsOf(gate, actor).length < gate.shops.size)
          throw new Refusal(403, "access.shop", "Metrics cover every shop, and this key does not.");
        response.type(metrics.contentType).send(await metrics.metrics());
      },
    }),
    route({
      method: "get",
      path: "/openapi.json",
      summary: "This document.",
      role: "open",
      answer: z.record(z.string(), z.unknown()),
      async handle() {
        document ??= openApiDocument([...others, ...routes]);
        return document;
      },
    }),
  ];
  return routes;
}
