import { once } from "node:events";
import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { revokeKeys } from "../../../../src/access/keys.js";
import { loadConfig } from "../../../../src/config/load.js";
import { SYSTEM } from "../../../../src/gate/actor.js";
import { createLog } from "../../../../src/log.js";
import { startService } from "../../../../src/server/start.js";
import { listen, until } from "../../../adapters/doors.js";
import { testGateway } from "./gateway.js";

const JSON_TYPE = "application/json";
const FORM = "application/x-www-form-urlencoded";
const part = (header, value) => `--b\r\nContent-Disposition: form-data; ${header}\r\n\r\n${value}\r\n`;
const multipart = (...parts) => [`${parts.join("")}--b--\r\n`, "multipart/form-data; boundary=b"];

const ENCODINGS = {
  query: (text) => [`/sendMessage?chat_id=5&text=${text}`],
  form: (text) => ["/sendMessage", `chat_id=5&text=${text}`, FORM],
  "JSON with an odd content type": (text) => [
    "/sendMessage",
    `{"chat_id":"5","text":"${text}"}`,
    "x Application/JSON; charset=utf-8",
  ],
  multipart: (text) => ["/sendMessage", ...multipart(part('name="chat_id"', 5), part('name="text"', text))],
  "a name in another case, with escapes": (text) => [`/SEND%4dessage?chat_id=5&text=${text}`],
  "the method as a parameter": (text) => ["/", `method=sendMessage&chat_id=5&text=${text}`, FORM],
  "the query against the body": (text) => [`/sendMessage?text=${text}`, '{"chat_id":5,"text":"other"}', JSON_TYPE],
  "a repeated form field": (text) => ["/sendMessage", `chat_id=5&text=${text}&text=other`, FORM],
  "a repeated JSON key": (text) => ["/sendMessage", `{"chat_id":5,"text":"other","text":"${text}"}`, JSON_TYPE],
};

test("in every encoding, what is judged is what is sent", async () => {
  const { telegram, post, held } = await testGateway();
  for (const [index, [name, encode]] of Object.entries(ENCODINGS).entries()) {
    for (const text of ["Привет!", "evil.example.org"]) expect((await post(...encode(text))).status, name).toBe(200);
    expect(telegram.texts(5), name).toEqual(Array(index + 1).fill("Привет!"));
    expect(await held(), name).toHaveLength(index + 1);
  }
});

test("a compressed body is read, and limited by what it inflates to", async () => {
  const { root } = await testGateway();
  const send = (text) =>
    fetch(`${root}/sendMessage`, {
      method: "POST",
      headers: { "content-type": JSON_TYPE, "content-encoding": "gzip" },
      body: gzipSync(JSON.stringify({ chat_id: 5, text })),
    }).then((response) => response.json());
  expect(await send("Привет")).toMatchObject({ ok: true, result: { text: "Привет" } });
  expect(await send("a".repeat(2 ** 21))).toMatchObject({ ok: false, error_code: 413 });
});

test("bad requests get an error in Telegram's form and reach nobody", async () => {
  const { telegram, post, held } = await testGateway();
  const json = (params, method = "sendMessage") => [
    `/${method}`,
    JSON.stringify({ chat_id: 5, text: "Да", ...params }),
    JSON_TYPE,
  ];
  const cases = [
    [["/sendMessage", '{"chat_id":5,"text":"evil.org",', JSON_TYPE], 400, "not a JSON object"],
    [["/sendMessage", "chat_id=5&text=%CF%F0%E8", FORM], 400, "UTF-8"],
    [["/sendMessage", part('name="text"', "x"), "multipart/form-data; boundary=b"], 400, "malformed"],
    [["/sendMessage", ...multipart(...Array(200).fill(part('name="a"', 1)))], 400, "too many parts"],
    [json({ reply_markup: "{" }), 400, "can't parse reply_markup"],
    [json({ entities: `${"[".repeat(5_000)}${"]".repeat(5_000)}` }), 400, "nested too deeply"],
    [json({ chat_id: "05" }), 400, "chat not found"],
    [json({ chat_id: null }), 400, "chat_id is empty"],
    [json({ text: " " }), 400, "message text is empty"],
    [json({ text: "я".repeat(4_097) }), 400, "message is too long"],
    [json({ parse_mode: "rtf" }), 400, "unsupported parse_mode"],
    [json({ text: "Итого 5.", parse_mode: "markdownV2" }), 400, "can't parse entities: Character '.' is reserved"],
    [json({ text: null, photo: "attach://none" }, "sendPhoto"), 400, "no file"],
    [json({ text: null, document: "file:///srv/report.txt" }, "sendDocument"), 400, "upload it instead"],
    [["/a%2F..%2FsendMessage?chat_id=5&text=x"], 404, "method not found"],
    [["/"], 404, "method not found"],
  ];
  for (const [args, error_code, words] of cases) {
    const response = await post(...args);
    expect([response.status, await response.json()]).toEqual([
      error_code,
      { ok: false, error_code, description: expect.stringContaining(words) },
    ]);
  }
  expect([telegram.calls, await held()]).toEqual([[], []]);
});

test("an upload that only a hidden field points at is still held", async () => {
  const { telegram, upload, held } = await testGateway();
  const params = { chat_id: 5, video: "https://lumera-home.ru/a.mp4", message_effect_id: "attach://thumbnail" };
  await upload("sendVideo", params, { thumbnail: ["picture", "a.jpg"] });
  expect([telegram.calls, (await held()).length]).toEqual([[], 1]);
});

test("restricted and unknown methods are refused and recorded, unless the config names them", async () => {
  const { telegram, call, service, held } = await testGateway({
    allow: ["pinchatmessage", "sendHologram", "setChatTitle"],
  });
  const alerts = [];
  service.gate.events.on("alert", ({ type }) => alerts.push(type));
  for (const method of ["logOut", "close", "getManagedBotToken", "sendGift", "sendTelepathy", "setWebhook"]) {
    expect(await call(method, { chat_id: 5, url: "http://127.0.0.1:1/hook" })).toMatchObject({
      ok: false,
      error_code: 403,
    });
  }
  expect(alerts).toEqual(["gateway.refused"]);
  expect((await call("sendMesage")).description).toContain("knows no method sendMesage");
  expect(await call("pinChatMessage", { chat_id: 5, message_id: 1 })).toEqual({ ok: true, result: true });
  expect(await call("sendHologram", { chat_id: 5, scene: { title: "evil.example.org" } })).toMatchObject({
    error_code: 400,
  });
  expect(await call("sendHologram", { chat_id: 5, scene: { title: "Привет" } })).toMatchObject({ error_code: 404 });
  await call("setChatTitle", { chat_id: -5, title: "evil.example.org" });
  expect(telegram.calls.map(({ method }) => method)).toEqual(["pinChatMessage", "sendhologram"]);
  expect(await held()).toMatchObject([{ operation: "setChatTitle" }]);
});

test("the real token is in no answer or log, whatever goes wrong", async () => {
  const { telegram, call, service } = await testGateway({}, { sendTimeoutSeconds: 0.3 });
  const answers = [];
  for (const fault of [
    { status: 500, description: `No route for /bot${telegram.token}/x` },
    { drop: "after" },
    { hang: "before" },
  ]) {
    for (const method of ["sendMessage", "getMe"]) {
      telegram.fail({ method, ...fault });
      answers.push(await call(method, { chat_id: 5, ...(method === "getMe" ? {} : { text: "Да" }) }));
    }
  }
  expect(answers.map(({ error_code }) => error_code)).toEqual([500, 500, 502, 502, 502, 502]);
  expect(JSON.stringify([answers, service.logs])).not.toContain(telegram.token.split(":")[1]);
  expect((await service.moderator.drafts({ status: "unknown" })).items).toHaveLength(3);
  expect(telegram.texts(5)).toEqual(["Да"]);
});

test("a wrong key, a shop with no bot and a spent request limit are told apart", async () => {
  const { telegram, call, service } = await testGateway({}, { shop: { limits: { requestsPerMinute: 1 } } });
  const wrong = await fetch(`${service.url}/telegram/bot${telegram.token}/getMe`);
  expect([wrong.status, await wrong.json()]).toEqual([
    401,
    { ok: false, error_code: 401, description: expect.stringMatching(/^Unauthorized: .*replywall key/) },
  ]);
  const answers = [await call("getMe"), await call("getMe"), await call("getMe")];
  expect(answers).toContainEqual(
    expect.objectContaining({ error_code: 429, parameters: { retry_after: expect.any(Number) } }),
  );
  const bare = await testGateway({}, { shop: { telegram: undefined } });
  expect((await bare.call("getMe")).description).toContain("no telegram.token");
});

test("files download through it, and a path cannot turn into a call", async () => {
  const { telegram, call, service } = await testGateway();
  const { file_id } = telegram.addFile(Buffer.from("чек"));
  const { result } = await call("getFile", { file_id });
  const files = `/telegram/file/bot${service.keys.agent}/`;
  expect(await (await fetch(service.url + files + result.file_path)).text()).toBe("чек");
  for (const path of ["files/none.dat", "../../x", "%2e%2e/x", "a/..%2f..%2fx"]) {
    const response = await new Promise((resolve) => request(service.url, { path: files + path }, resolve).end());
    expect(response.resume().statusCode).toBe(404);
  }
});

test("polls may land on different nodes, and end at once when a node stops", async () => {
  const { telegram, call, service, held } = await testGateway();
  const other = await startService(await loadConfig(service.file), { log: createLog("silent") });
  onTestFinished(() => other.stop());
  const poll = (query) =>
    fetch(`${other.url}/telegram/bot${service.keys.agent}/getUpdates?${query}`).then((response) => response.json());

  telegram.say(5, "Первое");
  await poll("");
  await call("getUpdates");
  telegram.say(5, "Второе");
  expect((await poll("offset=2")).result).toMatchObject([{ message: { text: "Второе" } }]);
  await call("sendMessage", { chat_id: 5, text: "evil.example.org" });
  expect(await held()).toMatchObject([{ source: "Первое\nВторое", subject: { author: "User 5" } }]);

  const waiting = poll("offset=3&timeout=50");
  await until(() => expect(telegram.pending()).toBe(0));
  await other.stop();
  expect(await waiting).toEqual({ ok: true, result: [] });
});

test("a stalled upload does not hold up a stop, and a slow one is finished", async () => {
  const { root, service, telegram } = await testGateway();
  const body = '--b\r\ncontent-disposition: form-data; name="text"\r\n\r\nЗдравствуйте\r\n--b--';
  const headers = { "content-type": "multipart/form-data; boundary=b", expect: "100-continue" };
  const [stalled, slow] = [5, 6].map((id) => request(`${root}/sendMessage?chat_id=${id}`, { method: "POST", headers }));
  await Promise.all([stalled, slow].map((upload) => once(upload, "continue")));
  stalled.write(body.slice(0, 20));
  const cut = once(stalled, "error");
  const answered = once(slow, "response");

  const started = performance.now();
  const stopped = service.stop();
  for (const piece of body.match(/.{1,8}/gs)) {
    slow.write(piece);
    await sleep(500);
  }
  slow.end();
  (await answered)[0].resume();
  await Promise.all([stopped, cut]);
  expect(performance.now() - started).toBeLessThan(20_000);
  expect([telegram.texts(5), telegram.texts(6)]).toEqual([[], ["Здравствуйте"]]);
});

test("a webhook is relayed to the configured address only, and its replies are checked", async () => {
  const arrivals = [];
  const replies = [
    { text: "evil.example.org" },
    undefined,
    { text: "Здравствуйте!" },
    { method: "logOut" },
    { method: "banChatMember" },
  ];
  const origin = await listen((incoming, response) => {
    arrivals.push(incoming.headers["x-telegram-bot-api-secret-token"]);
    const reply = replies.shift();
    response.writeHead(reply ? 200 : 500, { "content-type": JSON_TYPE });
    response.end(JSON.stringify({ method: "sendMessage", chat_id: 5, ...reply }));
  });
  const url = `${origin}/hook`;
  const { telegram, call, service, held } = await testGateway({ webhook: url });

  expect(await call("setWebhook", { url: `${origin}/elsewhere` })).toMatchObject({ error_code: 403 });
  expect(await call("setWebhook", { url, secret_token: "mine", ip_address: "127.0.0.1" })).toMatchObject({ ok: true });
  expect(telegram.webhook()).toEqual({
    url: `${service.url}/telegram/webhook/lumera`,
    secret_token: expect.stringMatching(/^\w{64}$/),
  });
  expect((await call("getWebhookInfo")).result.url).toBe(url);
  expect((await fetch(telegram.webhook().url, { method: "POST", body: "{}" })).status).toBe(401);

  for (const text of ["Раз", "Два", "Три", "Четыре"]) telegram.say(5, text);
  await until(() => expect(telegram.pending()).toBe(0));
  expect(arrivals).toEqual(Array(5).fill("mine"));
  expect(telegram.calls.slice(2)).toMatchObject([
    { method: "sendMessage", via: "request", params: { text: "Здравствуйте!" } },
  ]);
  expect(await held()).toMatchObject([{ text: "evil.example.org", source: "Раз" }]);

  await revokeKeys(service.gate, SYSTEM, "agent");
  const headers = { "x-telegram-bot-api-secret-token": telegram.webhook().secret_token };
  expect((await fetch(telegram.webhook().url, { method: "POST", body: "{}", headers })).status).toBe(502);
  expect(arrivals).toHaveLength(5);
});
