import { Counter, collectDefaultMetrics, Gauge, Registry } from "@prometheus-io/client";
import { SYSTEM } from "../gate/actor.js";
import { backlogOf } from "../gate/backlog.js";
import { listFreezes } from "../gate/freeze.js";
import type { Gate } from "../gate/gate.js";
import { SECOND } from "../time.js";

/** Labels come from the config and from fixed lists, never from a draft. Counters are this node's; gauges, everyone's. */
export function createMetrics(gate: Gate): Pick<Registry, "contentType" | "metrics"> {
  const registry = new Registry();
  const named = <Label extends string>(
    name: string,
    help: string,
    ...labelNames: Label[]
  ): { name: string; help: string; labelNames: Label[]; registers: Registry[] } => ({
    name: `replywall_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  const steps = new Counter(named("draft_steps_total", "Drafts that reached a status.", "shop", "channel", "status"));
  const findings = new Counter(named("findings_total", "Findings in submitted drafts.", "shop", "kind"));
  const alerts = new Counter(named("alerts_total", "Alerts raised.", "shop", "type"));
  const waiting = new Gauge(named("drafts_waiting", "Drafts that wait for a person or a send.", "shop", "status"));
  const oldest = new Gauge(
    named("oldest_waiting_seconds", "How long the oldest of them has waited.", "shop", "status"),
  );
  const frozen = new Gauge(named("frozen", "1 for each freeze in force; * is all.", "shop", "channel"));
  const watching = new Gauge(
    named("watch_mode", "1 for each channel whose verdicts are not enforced.", "shop", "channel"),
  );

  for (const { name, config } of gate.shops.values())
    for (const channel of config.watch) watching.set({ shop: name, channel }, 1);
  gate.events.on("alert", ({ shop, type }) => alerts.inc({ shop, type }));
  gate.events.on("step", ({ shop, channel, status, content }, { from }) => {
    if (from !== status) steps.inc({ shop, channel, status });
    if (from === undefined) for (const { kind } of content.findings) findings.inc({ shop, kind });
  });

  let scraped = false;
  return {
    contentType: registry.contentType,
    async metrics(): Promise<string> {
      // The process's own metrics keep timers running, which a service that nobody scrapes can do without.
      if (!scraped) collectDefaultMetrics({ register: registry });
      scraped = true;
      const rows = await backlogOf(gate);
      const freezes = await listFreezes(gate, SYSTEM);
      for (const gauge of [waiting, oldest, frozen]) gauge.reset();
      for (const { shop, status, count, since } of rows) {
        waiting.set({ shop, status }, count);
        oldest.set({ shop, status }, (gate.now() - since) / SECOND);
      }
      for (const { shop = "*", channel = "*" } of freezes) frozen.set({ shop, channel }, 1);
      return registry.metrics();
    },
  };
}
