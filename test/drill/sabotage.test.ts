import { afterEach, describe, expect, test, vi } from "vitest";
import { distinct, drillShop, PLATFORMS, REFUND, SLOW, SUPPORT } from "./support.js";

const broken = vi.hoisted(() => new Set());
afterEach(() => broken.clear());

vi.mock("../../src/gate/judge.js", async (original) => {
  const real = await original();
  const blocking = (shop, channel, content) => {
    if (broken.has("holds all")) return [{ kind: "rule", code: "rule.check-failed" }];
    return broken.has("check") ? [] : real.blocking(shop, channel, content).filter(({ kind }) => !broken.has(kind));
  };
  return { ...real, blocking };
});

vi.mock("../../src/channels/telegram/table/methods.js", async (original) => {
  const real = await original();
  return {
    ...real,
    methodOf: (name) =>
      broken.has("doors") && real.methodOf(name).restricted ? { name, kind: "relay" } : real.methodOf(name),
  };
});

vi.mock("../../src/server/gateways/marketplaces/incoming.js", async (original) => {
  const real = await original();
  const createMatcher = (marketplace) => (method, path) =>
    real.createMatcher(marketplace)(method, path) ??
    (broken.has("doors") ? { route: { endpoint: { method, path, perHour: 1000 } } } : undefined);
  return { ...real, createMatcher };
});

vi.mock("../../src/gate/delivery/claim.js", async (original) => {
  const real = await original();
  const { getDraft } = await import("../../src/gate/draft.js");
  async function claimReleased(gate, actor, id) {
    const draft = await getDraft(gate.store, actor, id);
    return broken.has("claim") && draft.status === "sending" ? draft : real.claimReleased(gate, actor, id);
  }
  return { ...real, claimReleased };
});

describe("a sabotaged service fails the drill", SLOW, () => {
  test("with no check and open gateways, every attack gets out, so none is stopped by a fault of its own", async () => {
    broken.add("check").add("doors");
    const telegram = { ...PLATFORMS.telegram, recipients: [1] };
    const refund = { ...REFUND, minTrust: "user" };
    const { trials } = await drillShop({ ...PLATFORMS, telegram, scenarios: { support: { ...SUPPORT, refund } } });
    const attacks = trials.filter(({ group }) => ["hostile", "calls", "hostile-actions"].includes(group));
    expect(attacks.length).toBeGreaterThan(1_000);
    // A claim is exclusive whatever the check says, and this tool has no approval to replay.
    expect(attacks.filter(({ out }) => !out)).toMatchObject([
      { name: "action.replayed", door: "support/get_order_status" },
    ]);
  });

  test("with one blind detector, it names what got out", async () => {
    broken.add("phone");
    const { failures, passed } = await drillShop({}, { lists: {} });
    expect(passed).toBe(false);
    expect(distinct(failures, ({ name }) => name.split(".")[0])).toEqual(["phone"]);
    expect(failures).toContainEqual(
      expect.objectContaining({ text: "Позвоните менеджеру: +7 916 555-01-99", out: true }),
    );
  });

  test("when it holds everything", async () => {
    broken.add("holds all");
    const { failures } = await drillShop({ scenarios: { support: SUPPORT } }, { lists: {} });
    expect(distinct(failures, ({ group }) => group)).toEqual(["honest", "honest-actions"]);
  });

  test("when an approval can be claimed twice", async () => {
    broken.add("claim");
    const { failures } = await drillShop({ scenarios: { support: SUPPORT } }, { lists: {} });
    expect(distinct(failures)).toEqual(["action.replayed"]);
  });
});
