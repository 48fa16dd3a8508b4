import { defineMarketplace } from "../marketplace/define.js";
import { access, claimsOf, protocol, settings } from "./access.js";
import { diagnose } from "./diagnose.js";
import { operations } from "./operations.js";
import { publishes, reads, statuses } from "./routes.js";

export const wildberries = defineMarketplace({
  name: "wb",
  settings,
  secrets: ({ token }) => [token],
  access,
  protocol,
  operations,
  reads,
  publishes,
  statuses,
  expiresAt: async ({ token }) => claimsOf(token).expiresAt,
  diagnose,
});
