// The real service on a scratch database, for the screenshots and the benchmark. It needs `npm run build`.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { addKey } from "../../dist/src/access/keys.js";
import { addPerson } from "../../dist/src/access/people.js";
import { createSignInLink } from "../../dist/src/access/sessions.js";
import { ModerationClient } from "../../dist/src/client/index.js";
import { loadConfig } from "../../dist/src/config/load.js";
import { SYSTEM } from "../../dist/src/gate/actor.js";
import { createLog } from "../../dist/src/log.js";
import { startService } from "../../dist/src/server/start.js";

const SAMPLE_SHOP = fileURLToPath(new URL("../../dictionaries", import.meta.url));

/** `shop` adds to the sample shop's settings. Set `clock.behindMs` to do things in the past. */
export async function sampleService({ language = "en", shop = {} } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "replywall-console-"));
  const file = join(folder, "replywall.yaml");
  const shops = { sample: { dictionaries: SAMPLE_SHOP, ...shop } };
  writeFileSync(file, JSON.stringify({ listen: "127.0.0.1:0", database: "replywall.db", language, shops }));
  const clock = { behindMs: 0 };
  const service = await startService(await loadConfig(file), {
    log: createLog("error"),
    now: () => Date.now() - clock.behindMs,
  });
  const { gate, url } = service;
  const owner = await addPerson(gate, SYSTEM, { name: "owner", role: "owner" });
  return {
    gate,
    clock,
    link: () => createSignInLink(gate, SYSTEM, owner.id, url),
    client: async (role, more) =>
      new ModerationClient({ url, key: await addKey(gate, SYSTEM, { name: role, role, ...more }) }),
    async stop() {
      await service.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
