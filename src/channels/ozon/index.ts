import { defineMarketplace } from "../marketplace/define.js";
import { timeAt } from "../marketplace/exact-json.js";
import { access, ENDPOINTS, protocol, settings } from "./access.js";
import { diagnose } from "./diagnose.js";
import { operations } from "./operations.js";
import { publishes, reads, statuses } from "./routes.js";

export const ozon = defineMarketplace({
  name: "ozon",
  settings,
  secrets: ({ apiKey }) => [apiKey],
  access,
  protocol,
  operations,
  reads,
  publishes,
  statuses,
  expiresAt: async (_, read) => timeAt(await read({ endpoint: ENDPOINTS.roles }), "expires_at"),
  diagnose,
});
