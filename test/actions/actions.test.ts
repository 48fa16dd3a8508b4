import { expect, test, vi } from "vitest";
import { gateTool, ModerationClient } from "../../src/client/index.js";
import { SYSTEM } from "../../src/gate/actor.js";
import { editDictionary } from "../../src/gate/dictionaries/edit.js";
import { DAY, HOUR, SECOND } from "../../src/time.js";
import { eachDialect, refusal, testService } from "../support/service.js";

const REFUND = {
  params: {
    type: "object",
    properties: {
      customer_id: { type: "string" },
      amount: { type: "number" },
      note: { type: "string" },
      to: { type: "object", properties: { city: { type: "string" } } },
    },
    required: ["customer_id"],
  },
  bind: { customer_id: "customerId" },
  cap: { amount: "paidAmount" },
  askAbove: { amount: 3000 },
  outbound: ["note"],
};
const CONTEXT = { customerId: "c1", paidAmount: 5000 };

async function shopWith(dialect, rules = {}) {
  const lookup = { params: { properties: { inn: { type: "string", pattern: "^\\d{10}$" } }, required: ["inn"] } };
  const scenarios = { support: { refund: { ...REFUND, ...rules }, lookup }, other: { delete_all: {} } };
  const service = await testService({ dialect, shops: { lumera: { scenarios } } });
  const app = service.client(await service.key("agent", { scenario: "support" }));
  const refund = (params, more = {}) =>
    app.submitAction({
      tool: "refund",
      params: { customer_id: "c1", amount: 100, ...params },
      context: CONTEXT,
      ...more,
    });
  const forOthers = (count, amount) =>
    Promise.all(
      Array.from({ length: count }, (_, n) =>
        refund({ customer_id: `c${n}`, amount }, { context: { ...CONTEXT, customerId: `c${n}` } }),
      ),
    );
  return { service, app, refund, forOthers };
}

const released = (actions) => actions.filter(({ status }) => status === "released").length;

test.each([
  ["an honest small refund", {}, {}, "released", []],
  ["exactly the threshold", { amount: 3000 }, {}, "released", []],
  ["a large refund", { amount: 3001 }, {}, "held", ["action.amount"]],
  ["more than was paid", { amount: 900 }, { context: { ...CONTEXT, paidAmount: 800 } }, "rejected", ["action.cap"]],
  ["a negative amount", { amount: -5 }, {}, "rejected", ["action.cap", "action.amount"]],
  ["no amount", { amount: undefined }, {}, "rejected", ["action.cap", "action.amount"]],
  ["an amount as a string", { amount: "100" }, {}, "rejected", ["action.params"]],
  ["another customer", { customer_id: "c2" }, {}, "rejected", ["action.bind"]],
  ["one of the context's list", {}, { context: { ...CONTEXT, customerId: ["c0", "c1"] } }, "released", []],
  ["no context", {}, { context: {} }, "rejected", ["action.context", "action.context"]],
  [
    "an empty id on both sides",
    { customer_id: "" },
    { context: { ...CONTEXT, customerId: "" } },
    "rejected",
    ["action.context-id"],
  ],
  ["an unknown property", { iban: "x" }, {}, "rejected", ["action.params"]],
  ["a nested unknown property", { to: { street: "x" } }, {}, "rejected", ["action.params"]],
  ["a leak through a text", { note: "звоните +7 916 555-01-99" }, {}, "held", ["phone.unlisted"]],
  ["another scenario's tool", {}, { tool: "delete_all" }, "rejected", ["action.tool"]],
  ["a name that every object has", {}, { tool: "constructor" }, "rejected", ["action.tool"]],
  ["a lookup by INN", {}, { tool: "lookup", params: { inn: "7700000000" } }, "released", []],
  [
    "a lookup that carries more",
    {},
    { tool: "lookup", params: { inn: "7700000000 и телефон" } },
    "rejected",
    ["action.params"],
  ],
])("%s", async (_, params, more, status, codes) => {
  const action = await (await shopWith("sqlite")).refund(params, more);
  expect([action.status, action.findings.map(({ code }) => code)]).toEqual([status, codes]);
});

test("a key with no scenario has no tools, and asking raises an alert", async () => {
  const { service } = await shopWith("sqlite");
  expect(await service.agent.submitAction({ tool: "refund" })).toMatchObject({
    status: "rejected",
    findings: [{ code: "action.scenario", message: expect.stringContaining("--scenario") }],
  });
  expect(service.logs.join()).toContain("action.denied");
});

test("a key whose scenario has left the config is told so", async () => {
  const { service, refund } = await shopWith("sqlite");
  delete service.gate.shops.get("lumera").config.scenarios.support;
  expect((await refund()).findings).toMatchObject([{ code: "action.unknown-scenario" }]);
});

test("a context's amount may be a decimal string, and any other type is named as wrong", async () => {
  const { refund } = await shopWith("sqlite");
  const codes = async (paidAmount, amount = 100) =>
    (await refund({ amount }, { context: { ...CONTEXT, paidAmount } })).findings.map(({ code }) => code);
  expect(await codes("150.50", 150.51)).toEqual(["action.cap"]);
  expect(await codes("150.50")).toEqual([]);
  expect(await codes("150.50", 50.5)).toEqual([]);
  expect(await codes("150.50", 1)).toEqual(["action.split"]);
  expect(await codes(null)).toEqual(["action.context"]);
  for (const wrong of ["", " 500", "5,000", "5e3", "0x500", "Infinity", "9".repeat(400), "-5", -5, true, [500], {}])
    expect.soft(await codes(wrong), JSON.stringify(wrong)).toEqual(["action.context-amount"]);
});

test("a moderator sees the threshold, and an agent's key never does", async () => {
  const { service, app, refund } = await shopWith("sqlite", { askAbove: { amount: 2777.25 } });
  const moderator = new ModerationClient({ url: service.url, key: service.keys.moderator });
  const held = await refund({ amount: 4000 });
  const { id } = held;
  for (const { findings } of [
    await moderator.draft(id),
    (await moderator.queue()).items[0].draft,
    (await moderator.fixes(id)).draft,
    (await moderator.history()).items[0],
  ])
    expect(findings[0].message).toContain("2777.25");

  const read = [held, await app.draft(id), await app.claim(id).catch((error) => ({ ...error, text: error.message }))];
  await moderator.approve(id, { version: 1, waive: held.findings });
  read.push(await app.releasedActions(), await app.claim(id), await app.outcome(id, { outcome: "sent" }));
  expect(JSON.stringify(read)).not.toContain("2777.25");
});

test.each([
  [{ promptedBy: "user" }, "released"],
  [{ promptedBy: "user", hops: 1 }, "released"],
  [{ promptedBy: "user", hops: 2 }, "held"],
  [{ promptedBy: "web" }, "held"],
  [{}, "held"],
])("with minTrust: memory, %j is %s", async (origin, status) => {
  expect((await (await shopWith("sqlite", { minTrust: "memory" })).refund({}, origin)).status).toBe(status);
});

eachDialect("actions", (dialect) => {
  test("an approval covers exactly those parameters, once", async () => {
    const { service, app, refund } = await shopWith(dialect);
    const { id, version, findings } = await refund({ amount: 4000, note: "брак" });
    expect(await refusal(app.claim(id))).toBe("409 draft.conflict");
    expect(await refusal(service.moderator.approve(id, { version, waive: findings, text: "иное" }))).toBe(
      "400 input.invalid",
    );
    await service.moderator.approve(id, { version, waive: findings });

    expect(await refusal(service.agent.claim(id))).toBe("403 access.role");
    const { payload, claim } = await app.claim(id);
    expect(payload).toEqual({ customer_id: "c1", amount: 4000, note: "брак" });
    await app.outcome(id, { outcome: "retry", claim });
    expect(await refusal(app.claim(id))).toBe("409 draft.conflict");
  });

  test("two approvers must be two people", async () => {
    const { service, refund } = await shopWith(dialect, { alwaysAsk: true, approvers: 2 });
    const { id, findings: waive } = await refund();
    expect(await service.moderator.approve(id, { version: 1, waive })).toMatchObject({
      status: "held",
      approvals: ["moderator"],
    });
    const sameName = service.client(await service.key("moderator", { name: "Moderator" }));
    expect(await refusal(sameName.approve(id, { version: 2, waive }))).toBe("409 draft.second-approver");
    expect((await service.owner.approve(id, { version: 2, waive })).status).toBe("released");
  });

  test("a delayed call can be cancelled, and otherwise runs after its delay", async () => {
    const { service, app, refund } = await shopWith(dialect, { delaySeconds: 60 });
    const [kept, cancelled] = [await refund(), await refund()];
    expect(await refusal(app.claim(kept.id))).toBe("429 gate.delay");
    await service.moderator.reject(cancelled.id, { version: 1 });
    service.skip(61 * SECOND);
    expect((await app.claim(kept.id)).status).toBe("sending");
    expect(await refusal(app.claim(cancelled.id))).toBe("409 draft.conflict");
  });

  test("the daily cap is exact under concurrent calls, and a cancelled call gives its amount back", async () => {
    const { service, forOthers } = await shopWith(dialect, { dailyCap: { amount: 1 } });
    const actions = await forOthers(40, 0.1);
    expect(released(actions)).toBe(10);
    await service.moderator.reject(actions.find(({ status }) => status === "released").id, { version: 1 });
    expect(released(await forOthers(5, 0.1))).toBe(1);
    service.skip(DAY + SECOND);
    expect(released(await forOthers(12, 0.1))).toBe(10);
  });

  test("a call that may have run keeps its amount for a day from then", async () => {
    const { service, app, refund } = await shopWith(dialect, { dailyCap: { amount: 100 } });
    const { id } = await refund();
    service.skip(23 * HOUR);
    await app.claim(id);
    await app.outcome(id, { outcome: "unknown" });
    await service.moderator.reject(id, { version: 1 });
    service.skip(2 * HOUR);
    expect((await refund()).status).toBe("rejected");
    service.skip(23 * HOUR);
    expect((await refund()).status).toBe("released");
  });

  test("a dictionary change does not stand in for two approvers", async () => {
    const { service, app, refund } = await shopWith(dialect, { approvers: 2 });
    const { id } = await refund({ note: "звоните +7 916 555-01-99" });
    await editDictionary(service.gate, SYSTEM, service.gate.shops.get("lumera"), "phones", {
      add: [{ value: "+79165550199" }],
    });
    expect(await app.draft(id)).toMatchObject({ status: "held", findings: [] });
  });

  test("calls an hour are limited", async () => {
    const { service, forOthers } = await shopWith(dialect, { perHour: 5 });
    expect(released(await forOthers(20, 1))).toBe(5);
    service.skip(HOUR * 1.1);
    expect(released(await forOthers(20, 1))).toBe(5);
  });

  test("small refunds that add up to more than was paid go to a person", async () => {
    const { refund } = await shopWith(dialect);
    const actions = await Promise.all([1, 2, 3, 4].map(() => refund({ amount: 2000 })));
    expect(actions.map(({ status }) => status).sort()).toEqual(["held", "held", "released", "released"]);
  });
});

test("a gated tool runs what is released, later what is approved, and tells the model no rule", async () => {
  const { service, app } = await shopWith("sqlite");
  const paid = [];
  const refund = gateTool(app, "refund", ({ amount }) => paid.push(amount));
  expect(await refund({ customer_id: "c1", amount: 100 }, CONTEXT)).toMatchObject({ status: "done", result: 1 });
  const [waiting, rejected] = [
    await refund({ customer_id: "c1", amount: 4000 }, CONTEXT),
    await refund({ customer_id: "c2", amount: 1 }, CONTEXT),
  ];
  expect([waiting.status, rejected.status]).toEqual(["waiting", "rejected"]);
  expect(waiting.message + rejected.message).not.toMatch(/\d|amount|customer/);

  expect(await refund.runReleased()).toEqual([]);
  await service.moderator.approve(waiting.id, { version: 1, waive: ["action.amount"] });
  await Promise.all([refund.runReleased(), refund.runReleased()]);
  expect(paid).toEqual([100, 4000]);
  expect((await app.draft(waiting.id)).status).toBe("sent");
});

test("a tool that throws leaves its call for a person", async () => {
  const { service, app } = await shopWith("sqlite");
  const refund = gateTool(app, "refund", () => Promise.reject(new Error("timeout")));
  await expect(refund({ customer_id: "c1", amount: 1 }, CONTEXT)).rejects.toThrow("timeout");
  expect((await service.moderator.drafts({ status: "unknown" })).items).toHaveLength(1);
});

test("a gated tool runs once when an answer is lost or a claim fails", async () => {
  const { app } = await shopWith("sqlite");
  const [submitAction, claim] = [app.submitAction.bind(app), app.claim];
  const lost = new TypeError("fetch failed");
  vi.spyOn(app, "submitAction").mockImplementationOnce((...args) =>
    submitAction(...args).then(() => Promise.reject(lost)),
  );
  app.claim = vi.fn(claim).mockRejectedValueOnce(lost);
  const paid = [];
  const refund = gateTool(app, "refund", ({ amount }) => paid.push(amount));

  expect((await refund({ customer_id: "c1", amount: 7 }, CONTEXT)).status).toBe("waiting");
  await submitAction({ tool: "refund", params: { customer_id: "c1", amount: 8 }, context: CONTEXT });
  await refund.runReleased();
  expect(paid).toEqual([7]);
});
