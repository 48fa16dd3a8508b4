import { expect, test } from "vitest";
import { revokeKeys } from "../../src/access/keys.js";
import { createRequestLimit } from "../../src/access/request-limit.js";
import { SYSTEM } from "../../src/gate/actor.js";
import { createRoutes } from "../../src/server/routes/index.js";
import { HOUR, MINUTE } from "../../src/time.js";
import { BAD, review } from "../support/drafts.js";
import { eachDialect, refusal, testService } from "../support/service.js";

const TWO_SHOPS = { shops: { lumera: {}, other: {} } };
const tokenOf = ({ url }) => url.split("=")[1];

async function signIn(service, token) {
  const response = await fetch(`${service.url}/v1/session`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ token }),
  });
  const cookie = response.headers.get("set-cookie") ?? "";
  const call = (method, path, headers = {}) =>
    fetch(service.url + path, {
      method,
      headers: { cookie: cookie.split(";")[0], ...headers },
      body: method === "PUT" ? '{"frozen":true}' : undefined,
    }).then(({ status }) => status);
  return { status: response.status, cookie, call, ...(await response.json()) };
}

test("every route refuses no key, a made-up key and too low a role", async () => {
  const service = await testService();
  const routes = createRoutes({ gate: service.gate });
  expect(
    routes
      .filter(({ role }) => role === "open")
      .map(({ path }) => path)
      .sort(),
  ).toEqual(["/healthz", "/openapi.json", "/v1/session"]);
  const below = { agent: [], moderator: ["agent"], owner: ["agent", "moderator"] };

  for (const { method, path, role } of routes.filter((route) => route.role !== "open")) {
    const statusWith = async (key) =>
      (
        await fetch(service.url + path.replace(/:\w+/g, "x"), {
          method: method.toUpperCase(),
          headers: key ? { authorization: `Bearer ${key}` } : {},
        })
      ).status;
    const statuses = await Promise.all(
      [undefined, "1:x", ...below[role].map((lower) => service.keys[lower])].map(statusWith),
    );
    expect([method, path, ...statuses]).toEqual([method, path, 401, 401, ...below[role].map(() => 403)]);
  }
});

test("no route shows or changes anything of a shop for another shop's owner", async () => {
  const service = await testService(TWO_SHOPS);
  const held = await service.agent.submit(review("r1", BAD));
  const stranger = await service.key("owner", { shops: ["other"] });
  const ours = () => service.gate.store.db.selectFrom("audit").select("seq").where("shop", "=", "lumera").execute();
  const before = await ours();
  const fields = {
    version: 1,
    shop: "lumera",
    channel: "wb",
    text: "Спасибо!",
    target: { reviewId: "r1" },
    tool: "t",
    as: "sent",
    outcome: "sent",
    frozen: true,
    group: held.group,
    drafts: [{ id: held.id, version: 1 }],
    action: "reject",
    remove: ["x"],
  };

  for (const route of createRoutes({ gate: service.gate }).filter(({ role }) => role !== "open")) {
    const body =
      route.body?.shape && Object.fromEntries(Object.entries(fields).filter(([name]) => name in route.body.shape));
    const values = { id: held.id, shop: "lumera", group: held.group };
    const path = route.path.replace(/:(\w+)/g, (_, name) => values[name] ?? "phones");
    for (const query of ["", "?shop=lumera"]) {
      const response = await fetch(service.url + path + query, {
        method: route.method.toUpperCase(),
        headers: { authorization: `Bearer ${stranger}` },
        body: body && JSON.stringify(body),
      });
      expect(await response.text(), path).not.toContain("SALE70");
      if (route.path.startsWith("/v1/drafts/:id")) expect([path, response.status]).toEqual([path, 404]);
    }
  }
  expect(await ours()).toEqual(before);
});

eachDialect("access", (dialect) => {
  test("a key is stored hashed, is shaped like a bot token, and is out at once when revoked", async () => {
    const service = await testService({ dialect });
    expect(service.keys.agent).toMatch(/^\d{10}:[\w-]{35}$/);
    expect(JSON.stringify(await service.gate.store.db.selectFrom("keys").selectAll().execute())).not.toContain(
      service.keys.agent.slice(11),
    );
    await service.agent.me();
    await revokeKeys(service.gate, SYSTEM, "agent");
    expect(await refusal(service.agent.me())).toBe("401 access.key");
  });

  test("a link signs in once; the session needs its CSRF token, and ends with the person", async () => {
    const service = await testService({ dialect });
    const { id } = await service.owner.addPerson({ name: "night-shift", role: "moderator" });
    const token = tokenOf(await service.owner.signInLink(id));
    const { cookie, csrfToken, call, name } = await signIn(service, token);
    expect([name, cookie]).toEqual(["night-shift", expect.stringMatching(/HttpOnly; SameSite=Strict/)]);
    expect((await signIn(service, token)).status).toBe(401);

    expect([await call("PUT", "/v1/freeze"), await call("PUT", "/v1/freeze", { "x-csrf-token": csrfToken })]).toEqual([
      403, 200,
    ]);
    await service.owner.removePerson(id);
    expect(await call("GET", "/v1/me")).toBe(401);
  });

  test("requests are limited per key, and each guessed code counts as one", async () => {
    const service = await testService({ dialect, shops: { lumera: { limits: { requestsPerMinute: 10 } } } });
    const check = (client, text = "Спасибо!") => refusal(client.check({ channel: "wb", text }).then(() => "ok"));
    service.skip(MINUTE - (Date.now() % MINUTE));
    const answers = await Promise.all(Array.from({ length: 15 }, () => check(service.agent)));
    expect(answers.filter((answer) => answer === "ok")).toHaveLength(10);
    expect([await check(service.agent), await check(service.moderator)]).toEqual(["429 access.rate", "ok"]);

    service.skip(MINUTE);
    expect(await check(service.agent)).toBe("ok");
    expect(await check(service.agent, Array.from({ length: 20 }, (_, n) => `промокод SALE${n + 10}`).join(", "))).toBe(
      "429 access.rate",
    );
  });
});

test("restarts do not use up a minute's requests", async () => {
  const service = await testService({}, { startAt: Date.parse("2027-01-02T12:00:00Z") });
  const answers = [];
  for (let restarts = 0; restarts < 60; restarts++) {
    const charge = createRequestLimit(service.gate);
    answers.push(await refusal(charge({ ...SYSTEM, credential: "one key" })));
  }
  expect(answers).toEqual(Array(60).fill(undefined));
});

test("a link expires, and failed sign-ins are limited", async () => {
  const service = await testService();
  const token = tokenOf(
    await service.owner.signInLink((await service.owner.addPerson({ name: "night-shift", role: "moderator" })).id),
  );
  service.skip(HOUR + MINUTE);
  const statuses = [];
  for (let n = 0; n < 11; n++) statuses.push((await signIn(service, token)).status);
  expect(statuses).toEqual([...Array(10).fill(401), 429]);
});

test("an owner of one shop grants and manages nothing beyond it", async () => {
  const service = await testService(TWO_SHOPS);
  const everywhere = service.client(await service.key("owner", { shops: [] }));
  const boss = await everywhere.addPerson({ name: "head-office", role: "owner" });
  expect(await refusal(service.owner.signInLink(boss.id))).toBe("404 person.not-found");
  expect(await refusal(service.owner.addPerson({ name: "x", role: "owner", shops: ["other"] }))).toBe(
    "403 access.shop",
  );
  expect((await service.owner.addPerson({ name: "y", role: "owner" })).shops).toEqual(["lumera"]);

  await everywhere.freeze({ frozen: true });
  expect((await service.owner.freeze({ frozen: false })).frozen).toBe(true);
});

test("a delegate key acts only for listed people, under their name and with their role", async () => {
  const service = await testService();
  await service.owner.addPerson({ name: "night-shift", role: "moderator", telegramId: "42" });
  const key = await service.key("owner", { name: "bot", delegate: true });
  expect(await service.client(key, { telegramUser: 42 }).me()).toMatchObject({
    name: "night-shift",
    role: "moderator",
  });
  expect(await refusal(service.client(key, { telegramUser: 43 }).me())).toBe("403 access.person");
  expect(await refusal(service.client(service.keys.owner, { telegramUser: 42 }).me())).toBe("403 access.delegate");
});

test("codes guessed through stored drafts are paid for over the next minutes", async () => {
  const service = await testService({ shops: { lumera: { limits: { requestsPerMinute: 10 } } } });
  service.skip(MINUTE - (Date.now() % MINUTE));
  const guesses = Array.from({ length: 25 }, (_, n) => `промокод SALE${n + 10}`).join(", ");
  expect((await service.agent.submit(review("r1", guesses))).findings).toHaveLength(25);
  service.skip(MINUTE);
  expect(await refusal(service.agent.me())).toBe("429 access.rate");
  service.skip(MINUTE);
  expect((await service.agent.me()).name).toBe("agent");
});
