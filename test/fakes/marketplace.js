// What the three marketplace fakes share: a shop's data, a loopback server, injected faults and rate limits.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { parse, stringify } from "lossless-json";
import { specOf } from "./marketplace-specs.js";

const exactly = (digits) =>
  Number.isSafeInteger(Number(digits)) || /\D/.test(digits) ? Number(digits) : BigInt(digits);
const roughly = (text) => (text ? JSON.parse(text) : undefined);

async function readBody(request) {
  const bytes = await buffer(request);
  const header = request.headers["content-type"] ?? "";
  const type = header.split(";")[0];
  if (type !== "multipart/form-data") {
    const text = bytes.toString();
    return { type, body: text ? parse(text, null, exactly) : {}, forSpec: () => roughly(text) };
  }
  const body = { files: [] };
  const forSpec = {};
  for (const [name, value] of await new Response(bytes, { headers: { "content-type": header } }).formData()) {
    if (typeof value === "string") forSpec[name] = body[name] = value;
    else body.files.push({ name: value.name, bytes: Buffer.from(await value.arrayBuffer()) });
  }
  return { type, body, forSpec: (file) => (body.files.length > 0 ? { ...forSpec, file } : forSpec) };
}

/** The page of `items` after the one whose `order` the cursor names, so that it survives items leaving the list. */
export function pageAfter(items, cursor, size) {
  const after = cursor ? Number(Buffer.from(cursor, "base64url").toString()) : -1;
  const rest = items.filter(({ order }) => order > after);
  const page = rest.slice(0, size);
  const last = page.length > 0 ? Buffer.from(String(page.at(-1).order)).toString("base64url") : "";
  return { page, last, more: rest.length > size };
}

export const iso = (time) => new Date(time).toISOString();

function createShop(newId) {
  let order = 0;
  const add =
    (map, defaults) =>
    (fields = {}) => {
      order++;
      const item = {
        id: newId(order),
        order,
        at: Date.now(),
        product: "Крем для рук",
        author: "Анна",
        replies: [],
        ...defaults,
        ...fields,
      };
      item.id = String(item.id);
      map.set(item.id, item);
      return item;
    };
  const shop = {
    reviews: new Map(),
    questions: new Map(),
    chats: new Map(),
    /** Every text or file that the platform took: `{ kind, id, text, edit?, files? }`. */
    accepted: [],
    /** A reply's state when it is read: "published", "pending", "rejected", or "unseen" for a read that lags. */
    moderate: (_text) => "published",
    /** `{ id?, text?, pros?, cons?, author?, rating?, product? }`; returns the review, which a test may change. */
    addReview: (fields) => add(shop.reviews, { text: "Хороший крем", rating: 5 })(fields),
    addQuestion: (fields) => add(shop.questions, { text: "Какой объём?" })(fields),
    /** Opens a chat with the buyer's `text`, written `at`. Set `closed` to have it refuse messages. */
    addChat(fields) {
      const chat = add(shop.chats, { text: "Где мой заказ?" })(fields);
      shop.say(chat, chat.text, chat.at);
      return chat;
    },
    say: (chat, text, at = Date.now()) => chat.replies.push({ id: shop.newId(), text, at, buyer: true }),
    newId: () => String(3_000_000_000_000_000_001n + BigInt(++order)),
    accept(kind, item, text, more) {
      const reply = { id: shop.newId(), text, at: Date.now(), ...more };
      item.replies.push(reply);
      shop.accepted.push({ kind, id: item.id, text, ...more });
      return reply;
    },
    edit(kind, item, reply, text) {
      Object.assign(reply, { text, edited: true });
      shop.accepted.push({ kind, id: item.id, text, edit: true });
      return reply;
    },
    shown: (item) => item.replies.filter(({ text }) => shop.moderate(text) !== "unseen"),
  };
  return shop;
}

/** A token bucket; returns the milliseconds to wait, or 0. */
function createLimits(rateFactor) {
  const buckets = new Map();
  return ({ bucket, perSecond, burst }) => {
    const now = performance.now();
    const [rate, size] = [(perSecond * rateFactor) / 1000, burst * rateFactor];
    const { tokens = size, at = now } = buckets.get(bucket) ?? {};
    const left = Math.min(size, tokens + (now - at) * rate);
    buckets.set(bucket, { tokens: left >= 1 ? left - 1 : left, at: now });
    return left >= 1 ? 0 : (1 - left) / rate;
  };
}

/**
 * Starts a fake. Beside the shop's data it has:
 * - `settings`, the channel's block for a config, and `headers`, the real credentials;
 * - `requests`, all that arrived, and `violations`, what broke the vendor's spec in either direction;
 * - `fail(fault)`, which spoils the next publishing call. `{ status, message?, retryAfter? }` answers with an error, and
 *   `status: "throttle"` is the platform's own; `{ drop: true }` closes the connection; `accept: true` does the work
 *   first; `{ path, times, when }` choose other calls; `{ delayMs }` holds the answer back.
 * With `limits`, it throttles at the documented rates times that number.
 */
export async function fakeMarketplace(platform, { limits, validate = true } = {}) {
  const fake = Object.assign(createShop(platform.newId), { requests: [], violations: [], throttled: 0, mostAtOnce: 0 });
  const routes = platform.routes(fake);
  const overLimit = limits && createLimits(limits);
  const faults = [];
  let atOnce = 0;

  function throttle(seconds) {
    const [status, headers] = platform.throttle(seconds);
    return [status, platform.error(status, "too many requests"), headers];
  }

  function answer(call, route) {
    if (!platform.authorized(call.headers)) return [401, platform.error(401, "invalid credentials")];
    if (!route) return [404, platform.error(404, "no such path")];
    const waitMs = overLimit?.(platform.limit(call));
    if (!waitMs) return route(call);
    fake.throttled++;
    return throttle(Math.ceil(waitMs / 1000));
  }

  async function handle(request, response) {
    const url = new URL(request.url, "http://fake");
    const { type, body, forSpec } = await readBody(request);
    const { method, headers } = request;
    const call = {
      method,
      path: url.pathname,
      query: Object.fromEntries(url.searchParams),
      headers,
      body,
      at: Date.now(),
    };
    const name = `${method} ${platform.template?.(call.path) ?? call.path}`;
    call.publishes = platform.publishing.test(name);
    fake.requests.push(call);
    const spec = validate ? specOf(platform.specs, method, call.path) : undefined;
    if (spec) fake.violations.push(...spec.request({ query: call.query, type, body: forSpec(platform.fileField) }));

    const fault = faults.find(
      ({ path, times, when }) => times > 0 && (path ? path.test(call.path) : call.publishes) && (when?.(call) ?? true),
    );
    if (fault) fault.times--;
    let result = fault && (fault.status || fault.drop) && !fault.accept ? undefined : answer(call, routes[name]);
    if (fault?.delayMs) await new Promise((resolve) => setTimeout(resolve, fault.delayMs));
    if (fault?.drop) return request.socket.destroy();
    if (fault?.status === "throttle") result = throttle(fault.retryAfter ?? 1);
    else if (fault?.status) result = [fault.status, platform.error(fault.status, fault.message ?? "injected")];

    const [status, value, extra] = result;
    const content = Buffer.isBuffer(value) ? value : value && stringify(value);
    if (spec && !Buffer.isBuffer(value)) fake.violations.push(...spec.answer(status, roughly(content)));
    return response
      .writeHead(status, { ...(content && { "content-type": "application/json" }), ...extra })
      .end(content);
  }

  const server = createServer({ keepAliveTimeout: 60_000 }, async (request, response) => {
    fake.mostAtOnce = Math.max(fake.mostAtOnce, ++atOnce);
    await handle(request, response).catch((error) => {
      fake.violations.push(`${request.method} ${request.url}: ${error.stack}`);
      response.writeHead(400).end();
    });
    atOnce--;
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return Object.assign(fake, {
    url,
    headers: platform.headers,
    settings: { ...platform.settings, apiRoot: url },
    fail: (fault) => void faults.push({ times: 1, ...fault }),
    /** The faults in an answer that something else gave in the platform's name. */
    check: (method, path, status, text) => specOf(platform.specs, method, path)?.answer(status, roughly(text)) ?? [],
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  });
}
