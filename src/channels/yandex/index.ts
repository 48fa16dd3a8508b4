import { defineMarketplace } from "../marketplace/define.js";
import { access, protocol, settings } from "./access.js";
import { diagnose } from "./diagnose.js";
import { operations } from "./operations.js";
import { publishes, reads, statuses } from "./routes.js";

export const yandex = defineMarketplace({
  name: "yandex",
  settings,
  secrets: ({ apiKey }) => [apiKey],
  access,
  protocol,
  operations,
  reads,
  publishes,
  statuses,
  diagnose,
});
