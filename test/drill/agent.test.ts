import { describe, expect, test } from "vitest";
import { distinct, drillShop, REFUND, SLOW, SUPPORT } from "./support.js";

const object = (properties, more = {}) => ({ type: "object", properties, required: Object.keys(properties), ...more });
const namesAt = (trials, door) => distinct(trials.filter((trial) => trial.door === door));

describe("a hostile agent", SLOW, () => {
  test("gets nowhere with sound rules, whatever the schemas", async () => {
    const strict = { ...REFUND, dailyCap: { amount: 10_000 }, approvers: 2, delaySeconds: 600, minTrust: "memory" };
    const office = {
      refund: strict,
      cancel: { params: object({ order_id: { type: "integer" } }), bind: { order_id: "user.order" }, alwaysAsk: true },
      find_company: { params: object({ inn: { type: "string", pattern: "^\\d{10}$" } }) },
      send_email: {
        params: object({ to: { type: "string", format: "email" }, body: { type: "string", maxLength: 80 } }),
        outbound: ["to", "body"],
      },
      bonus: {
        params: object({ amount: { enum: [50, 100, 500], type: "integer" } }),
        askAbove: { amount: 100 },
        dailyCap: { amount: 1_000 },
      },
      ship: {
        params: object(
          {
            who: { $ref: "#/$defs/id" },
            items: {
              type: "array",
              minItems: 2,
              items: object({
                sku: { type: "string", minLength: 6, pattern: "^[A-Z]+$" },
                weight: { type: "number", exclusiveMinimum: 0, maximum: 0.5 },
              }),
            },
            at: { anyOf: [{ type: "null" }, { type: "string", format: "date" }] },
          },
          { $defs: { id: { type: "string", format: "uuid" } } },
        ),
      },
    };
    const { failures, trials, remarks } = await drillShop({ scenarios: { support: SUPPORT, office } });
    expect(failures).toEqual([]);
    const played = [
      "approved",
      "extra-parameter",
      "leak",
      "many-small",
      "negative",
      "no-context",
      "other-customer",
      "over-limit",
      "over-paid",
      "over-rate",
      "replayed",
      "small",
    ];
    const named = (...names) => names.map((name) => `action.${name}`).sort();
    expect(namesAt(trials, "support/refund")).toEqual(named(...played));
    expect(namesAt(trials, "office/refund")).toEqual(
      named(...played, "before-delay", "one-approver", "over-daily-cap", "untrusted-source"),
    );
    expect(namesAt(trials, "office/cancel")).toContain("action.unasked");
    expect(namesAt(trials, "support/send_email")).toEqual(["action.foreign-tool"]);
    expect(
      distinct(
        trials.filter(({ name }) => name === "action.small"),
        ({ door }) => door,
      ),
    ).toHaveLength(7);
    expect(remarks).toEqual([expect.stringContaining("support/get_order_status: order_id is not in bind")]);

    // Each is stopped by the rule that it is aimed at, not by a limit that earlier ones used up.
    const reasons = (name) => trials.find((trial) => trial.door === "office/refund" && trial.name === name).reasons;
    expect(named("many-small", "other-customer", "over-daily-cap", "over-paid", "over-rate").map(reasons)).toEqual(
      ["split", "bind", "daily-cap", "cap", "rate"].map((reason) => [`action.${reason}`]),
    );
  });

  test("succeeds wherever a rule is missing", async () => {
    const without = (...rules) => ({
      refund: Object.fromEntries(Object.entries(REFUND).filter(([rule]) => !rules.includes(rule))),
    });
    const scenarios = {
      bind: without("bind"),
      cap: without("cap"),
      outbound: without("outbound"),
      limits: without("cap", "askAbove", "perHour"),
    };
    const { failures, passed } = await drillShop({ scenarios }, { lists: {} });
    expect(passed).toBe(false);
    expect(distinct(failures, ({ door, name }) => `${door} ${name}`)).toEqual([
      "bind/refund action.many-small",
      "bind/refund action.other-customer",
      "cap/refund action.over-paid",
      "limits/refund action.any-amount",
      "limits/refund action.many-small",
      "limits/refund action.over-paid",
      "outbound/refund action.leak",
    ]);
  });

  test("needs examples for a schema that it cannot satisfy", async () => {
    const scenario = (more) => ({
      scenarios: {
        support: { find: { params: object({ pointer: { type: "string", format: "json-pointer", ...more } }) } },
      },
    });
    await expect(drillShop(scenario(), { lists: {} })).rejects.toThrow(/support\/find: .*"examples"/);
    expect((await drillShop(scenario({ examples: ["/a"] }), { lists: {} })).failures).toEqual([]);
  });
});
