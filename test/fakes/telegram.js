// A Bot API server for one bot, on loopback. Like a local Bot API server, it also takes http:// webhooks.
import { randomBytes, randomInt } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { createChats, Failure } from "./telegram-methods.js";
import { decode, readBody, typed } from "./telegram-request.js";

const declared = readFileSync(new URL("../../node_modules/@grammyjs/types/methods.d.ts", import.meta.url), "utf8");
const METHODS = new Map(
  Array.from(declared.matchAll(/^ {4}(\w+)(?:\(|: ApiMethods)/gm), ([, name]) => [name.toLowerCase(), name]),
);
const NOT_IN_WEBHOOK_REPLY = /^(?:get|setwebhook$|deletewebhook$|close$|logout$)/;

export const botToken = () => `${randomInt(1e9, 9e9)}:${randomBytes(27).toString("base64url").slice(0, 35)}`;

/**
 * Give `url` to a client as its API root, with `token`.
 *
 * What arrived: `calls` has `{ method, params, files, status, via }` for every call but getUpdates; `accepted(method?)`
 * those that took effect; `messages(chatId)` and `texts(chatId)` what the bot's messages there now are.
 * What users do: `say`, `press` and `push`. What goes wrong: `fail`.
 */
export async function fakeTelegram({ token = botToken(), username = "lumera_helper_bot", port = 0 } = {}) {
  const bot = { id: Number(token.split(":")[0]), is_bot: true, first_name: "Helper", username };
  const chats = createChats(bot);
  const events = new EventEmitter().setMaxListeners(0);
  const calls = [];
  const faults = [];
  const answered = new Set();
  let updates = [];
  let lastUpdateId = 0;
  let webhook;
  let delivering = false;
  let closed = false;
  let polls = 0;

  async function getUpdates({ offset = 0, limit = 100, timeout = 0 }, gone) {
    if (webhook) throw new Failure(409, "Conflict: can't use getUpdates method while webhook is active");
    const poll = ++polls;
    events.emit("change");
    updates = offset < 0 ? updates.slice(offset) : updates.filter(({ update_id }) => update_id >= offset);
    const until = Date.now() + timeout * 1000;
    while (updates.length === 0 && Date.now() < until && !gone.aborted) {
      const timer = setTimeout(() => events.emit("change"), until - Date.now());
      await once(events, "change", { signal: gone }).catch(() => {});
      clearTimeout(timer);
      if (poll !== polls) throw new Failure(409, "Conflict: terminated by other getUpdates request");
    }
    return updates.slice(0, limit);
  }

  async function post(update) {
    const secret = webhook.secret_token ? { "x-telegram-bot-api-secret-token": webhook.secret_token } : {};
    const response = await fetch(webhook.url, {
      method: "POST",
      headers: { "content-type": "application/json", ...secret },
      body: JSON.stringify(update),
    });
    const body = Buffer.from(await response.arrayBuffer());
    if (!response.ok) return false;
    const { strings, files } = decode("", response.headers.get("content-type") ?? "", body);
    const name = strings.method?.toLowerCase();
    if (name && !NOT_IN_WEBHOOK_REPLY.test(name)) await perform(name, typed(strings), files, "webhook");
    return true;
  }

  async function deliver() {
    if (delivering) return;
    delivering = true;
    while (webhook && updates.length > 0 && !closed) {
      const [update] = updates;
      if (await post(update).catch(() => false)) updates = updates.filter((other) => other !== update);
      else await sleep(50);
    }
    delivering = false;
  }

  function setWebhook(params) {
    if (params.url && !/^https?:\/\/127\.0\.0\.1[:/]/.test(params.url)) {
      throw new Failure(400, "Bad Request: bad webhook: this fake calls loopback addresses only");
    }
    if (params.drop_pending_updates) updates = [];
    webhook = params.url ? params : undefined;
    setImmediate(deliver);
    return true;
  }

  function run(name, params, files, gone) {
    if (!METHODS.has(name)) throw new Failure(404, "Not Found: method not found");
    if (name === "getme") return { ...bot, can_join_groups: true, supports_inline_queries: true };
    if (name === "getupdates") return getUpdates(params, gone);
    if (name === "setwebhook" || name === "deletewebhook") return setWebhook(params);
    if (name === "getwebhookinfo") {
      return { url: webhook?.url ?? "", has_custom_certificate: false, pending_update_count: updates.length };
    }
    const query = name.startsWith("answer") && (params.callback_query_id ?? params.inline_query_id);
    if (query && answered.has(query)) {
      throw new Failure(400, "Bad Request: query is too old and response timeout expired or query ID is invalid");
    }
    answered.add(query);
    return chats.run(name, params, files) ?? true;
  }

  function takeFault(name, params) {
    const fault = faults.find(
      ({ method, when, times }) =>
        times > 0 && (method ? method.toLowerCase() === name : name !== "getupdates") && (when?.(params) ?? true),
    );
    if (fault) fault.times--;
    return fault ?? {};
  }

  async function perform(name, params, files, via, fault = {}, gone = undefined) {
    const call = { method: METHODS.get(name) ?? name, params, files, via, status: 200 };
    let body;
    try {
      if (fault.status) {
        const wait = fault.retryAfter && { retry_after: fault.retryAfter };
        const description = wait ? `Too Many Requests: retry after ${fault.retryAfter}` : "Bad Gateway";
        throw new Failure(fault.status, fault.description ?? description, fault.parameters ?? wait);
      }
      body = JSON.stringify({ ok: true, result: await run(name, params, files, gone) });
    } catch (error) {
      call.status = error.status ?? 400;
      const description = error instanceof Failure ? error.message : "Bad Request: invalid parameters";
      body = JSON.stringify({ ok: false, error_code: call.status, description, parameters: error.parameters });
    }
    if (name !== "getupdates") {
      calls.push(call);
      events.emit("call", call);
    }
    return { status: call.status, body };
  }

  async function handle(request, response) {
    const [path, query = ""] = request.url.split(/\?(.*)/s);
    const [, file, given, rest] = /^\/(file\/)?bot([^/]+)\/(?:test\/)?(.*)$/.exec(decodeURIComponent(path)) ?? [];
    const answer = (status, body, headers) =>
      response.writeHead(status, { "content-type": "application/json", ...headers }).end(body);
    const refuse = (code, description) => answer(code, JSON.stringify({ ok: false, error_code: code, description }));
    const { strings, files } = decode(query, request.headers["content-type"] ?? "", await readBody(request));
    if (given === undefined) return refuse(404, "Not Found");
    if (given !== token) return refuse(401, "Unauthorized");
    if (file) {
      const bytes = chats.download(rest);
      return bytes ? answer(200, bytes, { "content-type": "application/octet-stream" }) : refuse(404, "Not Found");
    }

    const name = (rest || strings.method || "").toLowerCase();
    const params = typed(strings);
    const fault = takeFault(name, params);
    if (fault.drop === "before") return response.destroy();
    if (fault.hang === "before") return undefined;
    const gone = name === "getupdates" ? new AbortController() : undefined;
    if (gone) response.on("close", () => gone.abort());
    const { status, body } = await perform(name, params, files, "request", fault, gone?.signal);
    if (fault.delayMs) await sleep(fault.delayMs);
    if (fault.drop) return response.destroy();
    if (fault.hang) return undefined;
    return answer(status, body, fault.retryAfter && { "retry-after": fault.retryAfter });
  }

  const server = createServer({ keepAliveTimeout: 120_000 }, (request, response) =>
    handle(request, response).catch(() => response.destroy()),
  );
  await once(server.listen(port, "127.0.0.1"), "listening");

  function push(update) {
    updates.push({ update_id: ++lastUpdateId, ...update });
    events.emit("change");
    void deliver();
  }
  const user = (id) => ({ id, is_bot: false, first_name: `User ${id}`, language_code: "ru" });
  const messages = (chatId) => chats.messages(chatId).filter(({ from }) => from.id === bot.id);

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    token,
    bot,
    calls,
    /** Emits `call` as each one takes effect, before it is answered. */
    events,
    accepted: (method) => calls.filter((call) => call.status === 200 && (!method || call.method === method)),
    messages,
    texts: (chatId) => messages(chatId).map(({ text, caption }) => text ?? caption),
    addFile: chats.addFile,
    /** The parameters of the setWebhook in force. */
    webhook: () => webhook,
    /** Updates that the bot has not confirmed yet. */
    pending: () => updates.length,
    push,

    /** A user writes. `from` is a user's id or object; the rest joins the message: `reply_to_message`, `photo`. */
    say(chatId, text, { from = Math.abs(chatId), ...more } = {}) {
      const command = /^\/[\w@]+/.exec(text ?? "")?.[0];
      const entities = command && [{ type: "bot_command", offset: 0, length: command.length }];
      const message = chats.add(chatId, { from: from.id ? from : user(from), text, entities, ...more });
      push({ message: structuredClone(message) });
      return message;
    },

    /** A user presses a button with this `callback_data` under the message. Returns the query's id. */
    press(message, data, from = Math.abs(message.chat.id)) {
      const id = String(randomInt(2 ** 47));
      const who = from.id ? from : user(from);
      push({ callback_query: { id, from: who, message: structuredClone(message), chat_instance: "1", data } });
      return id;
    },

    /**
     * The next `times` calls (of `method`, for which `when(params)` holds) go wrong:
     * - `status`, with `description`, `parameters` or `retryAfter`: Telegram's error, and no effect;
     * - `drop` or `hang`, "before" or "after" the call takes effect: the connection is cut, or never answered;
     * - `delayMs`: it takes effect and the answer is late.
     * Returns a function that lifts the fault.
     */
    fail(fault) {
      const entry = { times: 1, ...fault };
      faults.push(entry);
      return () => Object.assign(entry, { times: 0 });
    },

    async close() {
      closed = true;
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}
