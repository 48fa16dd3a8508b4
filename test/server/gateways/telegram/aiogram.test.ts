// Requests in the form that aiogram 3 gives them (client/session/aiohttp.py, webhook/aiohttp_server.py).
import { expect, test } from "vitest";
import { listen, until } from "../../../adapters/doors.js";
import { testGateway } from "./gateway.js";

const BAD = "Смотрите evil-shop.org, там дешевле";
const BOUNDARY = "webhookBoundary-a_B";
const MULTIPART = `multipart/form-data; boundary=${BOUNDARY}`;

const prepared = (params) =>
  Object.entries(params).map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]);
const form = (params) => [new URLSearchParams(prepared(params)).toString(), "application/x-www-form-urlencoded"];

/** Each part has a type, files come last under random names, and their file names are not percent-encoded. */
function multipart(params, files = {}) {
  const part = (type, names, value) =>
    `--${BOUNDARY}\r\nContent-Type: ${type}\r\nContent-Disposition: form-data; ${names}\r\n\r\n${value}\r\n`;
  const parts = [
    ...prepared(params).map(([name, value]) => part("text/plain; charset=utf-8", `name="${name}"`, value)),
    ...Object.entries(files).map(([name, file]) =>
      part("application/octet-stream", `name="${name}"; filename="${file}"`, "bytes"),
    ),
  ];
  return [`${parts.join("")}--${BOUNDARY}--\r\n`, MULTIPART];
}

test("a key passes its token check, and its empty forms and default options pass", async () => {
  const { telegram, service, post } = await testGateway();
  expect(service.keys.agent).toMatch(/^\d+:\S+$/);
  expect((await post("/getMe", ...form({}))).status).toBe(200);
  await post("/sendMessage", ...form({ chat_id: 5, text: "Да", link_preview_options: {}, protect_content: false }));
  expect(telegram.texts(5)).toEqual(["Да"]);
});

test("a stand-in has what its models require, and what its shortcuts find their place by", async () => {
  const { post } = await testGateway();
  const place = { message_thread_id: 7, business_connection_id: "b1" };
  const { result } = await (await post("/sendMessage", ...form({ chat_id: 5, ...place, text: BAD }))).json();
  const expected = { ...place, is_topic_message: true, date: expect.any(Number), chat: { id: 5, type: "private" } };
  expect(result).toMatchObject(expected);
  const edit = form({ chat_id: 5, message_id: result.message_id, text: `${BAD}!` });
  expect((await (await post("/editMessageText", ...edit)).json()).result).toMatchObject(expected);
});

test.each(["Таблица размеров.pdf", "Хлопок 100%.pdf"])("the upload %s keeps its name", async (fileName) => {
  const { telegram, post, held, approve } = await testGateway();
  await post("/sendDocument", ...multipart({ chat_id: 5, document: "attach://-a_B9" }, { "-a_B9": fileName }));
  await approve((await held())[0]);
  await until(() => expect(Object.values(telegram.calls[0].files)).toMatchObject([{ fileName }]));
});

test("its multipart webhook replies are checked, and its empty ones confirm the update", async () => {
  const replies = [BAD, "Да"].map((text) => multipart({ method: "sendMessage", chat_id: 5, text }));
  replies.push(["{}", "application/json"], multipart({}));
  const url = await listen((_, response) => {
    const [body, type] = replies.shift();
    response.writeHead(200, { "content-type": type }).end(body);
  });
  const { telegram, post, held } = await testGateway({ webhook: url });
  await post("/setWebhook", ...form({ url, allowed_updates: ["message"] }));
  for (const text of ["Раз", "Два", "Три", "Четыре"]) telegram.say(5, text);
  await until(() => expect(telegram.pending()).toBe(0));
  expect([telegram.texts(5), (await held()).length]).toEqual([["Да"], 1]);
});
