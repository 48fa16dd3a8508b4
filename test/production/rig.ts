import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { ModerationClient } from "../../src/client/index.js";
import { fakeTelegram } from "../fakes/telegram.js";
import { spawnService } from "../support/process.js";
import { replywall, writeConfig } from "../support/service.js";

export const message = (chatId, text) => ({ channel: "telegram", target: { chatId: String(chatId) }, text });

/** A loopback relay in front of the test's PostgreSQL, whose connections can be cut. */
async function relayTo({ hostname, port }) {
  const sockets = new Set();
  const relay = { down: false, cut: () => [...sockets].map((socket) => socket.resetAndDestroy()) };
  const server = createServer({ noDelay: true }, (near) => {
    if (relay.down) return near.destroy();
    const far = connect({ host: hostname, port: Number(port), noDelay: true });
    sockets.add(near);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on("error", () => {}).on("close", () => sockets.delete(near) + to.destroy());
      from.pipe(to);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void relay.cut(server.close()));
  return Object.assign(relay, { port: server.address().port });
}

/** A shop on a fake Telegram, whose nodes are real processes. */
export async function rig({ dialect, limits = {}, shop = {}, sendTimeoutSeconds = 3 }) {
  const telegram = await fakeTelegram();
  onTestFinished(() => telegram.close());
  const lumera = {
    telegram: { token: telegram.token, apiRoot: telegram.url },
    limits: { requestsPerMinute: 1e6, sendsPerHour: 1e6, sendsPerDay: 1e6, ...limits },
    ...shop,
  };
  const { file, folder } = await writeConfig({ dialect, sendTimeoutSeconds, shops: { lumera } });

  const config = readFileSync(file, "utf8");
  const database = /^database: (postgres.*)/m.exec(config)?.[1];
  const relay = database && (await relayTo(new URL(database)));
  if (relay) writeFileSync(file, config.replace(database, Object.assign(new URL(database), { port: relay.port }).href));

  const cli = (...args) => replywall([...args, "--config", file]);
  const key = (await cli("keys", "add", "test", "--role", "owner")).stdout.trim();
  async function start() {
    const node = await spawnService(file);
    onTestFinished(() => node.stop("SIGKILL"));
    return Object.assign(node, { client: new ModerationClient({ url: node.url, key }) });
  }
  const arrived = () => telegram.accepted("sendMessage").map(({ params }) => params.text);
  return { telegram, relay, folder, key, cli, start, arrived };
}

/** Repeats a call while the service is down, as a real caller would. */
export async function insist(call) {
  for (let tries = 0; ; tries++) {
    try {
      return await call();
    } catch (error) {
      if (tries === 1_000 || (error.status && error.status !== 503)) throw error;
      await sleep(20);
    }
  }
}

export async function allDrafts(client, status = undefined) {
  const drafts = [];
  for (let page = { next: undefined }; page.next !== null; drafts.push(...page.items)) {
    page = await client.drafts({ status, limit: 1_000, after: page.next });
  }
  return drafts;
}

/** Numbers as letters, so that no text looks like a phone or a code. */
export const word = (number) => String(number).replace(/\d/g, (digit) => "абвгдежзик"[digit]);
