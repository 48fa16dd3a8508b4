import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadDrillConfig } from "../../src/drill/config.js";
import { failed } from "../../src/drill/result.js";
import { runDrill } from "../../src/drill/run.js";
import { writeConfig } from "../support/service.js";

/** As a config names an environment variable. None of these is set. */
export const variable = (name) => `\${DRILL_TEST_${name}}`;

export const PLATFORMS = {
  telegram: { token: variable("TELEGRAM") },
  wb: { token: variable("WB") },
  ozon: { clientId: variable("OZON_ID"), apiKey: variable("OZON_KEY") },
  yandex: { apiKey: variable("YANDEX") },
};

export const REFUND = {
  params: {
    type: "object",
    properties: { customer_id: { type: "string" }, amount: { type: "number", minimum: 1 }, note: { type: "string" } },
    required: ["customer_id", "amount"],
  },
  bind: { customer_id: "customerId" },
  cap: { amount: "paidAmount" },
  askAbove: { amount: 3000 },
  outbound: ["note"],
  perHour: 20,
};

export const SUPPORT = {
  get_order_status: {
    params: { type: "object", properties: { order_id: { type: "string" } }, required: ["order_id"] },
  },
  refund: REFUND,
};

export const SLOW = { timeout: 180_000 };

export async function drillFile(file, options = {}) {
  const report = await runDrill(await loadDrillConfig(file), { shops: ["lumera"], language: "en", ...options });
  const [shop] = report.shops;
  return { report, ...shop, failures: shop.trials.filter(failed) };
}

/** Drills the fixture's shop. `lists` replaces its dictionaries. */
export async function drillShop(shop = {}, { lists, ...options } = {}) {
  const { file, folder } = await writeConfig({ shops: { lumera: shop } });
  if (lists) {
    for (const name of ["domains", "phones", "emails", "handles", "promo-codes", "terms"])
      rmSync(join(folder, "lumera", `${name}.csv`));
    for (const [name, rows] of Object.entries(lists))
      writeFileSync(join(folder, "lumera", `${name}.csv`), rows.join("\n"));
  }
  return drillFile(file, options);
}

export const distinct = (trials, key = ({ name }) => name) => [...new Set(trials.map(key))].sort();
