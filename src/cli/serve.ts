import { addKey, revokeKeys } from "../access/keys.js";
import { addPerson, listPeople } from "../access/people.js";
import { createSignInLink } from "../access/sessions.js";
import { publicUrl } from "../config/address.js";
import { configSchema } from "../config/schema.js";
import { ConfigError } from "../config/settings.js";
import { SYSTEM } from "../gate/actor.js";
import { EVERY_SHOP } from "../gate/audit/chain.js";
import type { Gate } from "../gate/gate.js";
import { createLog } from "../log.js";
import { startService } from "../server/start.js";
import { type ConfigOption, configOf, usesSample } from "./with-gate.js";

const FIRST_PERSON = "owner";
const SAMPLE_KEY = "sample";

const WORDS = {
  ru: {
    listening: "replywall работает:",
    signIn: "Вход в консоль (ссылка действует один раз, в течение часа):",
    newLink: "Новая ссылка для входа: replywall people link ИМЯ",
    sample: "Это пробный магазин; свой создаст «replywall init». Такой черновик будет задержан:",
  },
  en: {
    listening: "replywall is listening on",
    signIn: "Sign in to the console (the link works once, within an hour):",
    newLink: "For a new sign-in link: replywall people link NAME",
    sample: 'This is a sample shop; "replywall init" starts your own. This draft will be held:',
  },
} as const;

async function hasSignedIn({ store }: Gate): Promise<boolean> {
  return Boolean(
    await store.db
      .selectFrom("audit")
      .select("seq")
      .where("shop", "=", EVERY_SHOP)
      .where("action", "=", "person.sign-in")
      .limit(1)
      .executeTakeFirst(),
  );
}

/** A link opens the whole shop, so a real service prints one only until somebody has signed in. */
async function welcome(gate: Gate, url: string, sample: boolean): Promise<string[]> {
  const words = WORDS[gate.config.language];
  const lines = [`${words.listening} ${url}`];
  const offersLink = sample || !(await hasSignedIn(gate));
  if (offersLink && (await listPeople(gate, SYSTEM)).length === 0) {
    // Another node, starting at the same moment, may add them first.
    await addPerson(gate, SYSTEM, { name: FIRST_PERSON, role: "owner" }).catch(() => {});
  }
  const first = (await listPeople(gate, SYSTEM)).find(({ name }) => name === FIRST_PERSON);
  if (offersLink && first) {
    lines.push("", words.signIn, `  ${await createSignInLink(gate, SYSTEM, first.id, publicUrl(gate.config, url))}`);
  } else lines.push(words.newLink);
  if (!sample) return lines;

  await revokeKeys(gate, SYSTEM, SAMPLE_KEY);
  const key = await addKey(gate, SYSTEM, { name: SAMPLE_KEY, role: "agent" });
  const draft = {
    channel: "wb",
    target: { reviewId: `r${Date.now().toString(36)}` },
    text: "Спасибо за отзыв! Дарим промокод SALE70. Звоните +7 916 555-01-99.",
  };
  return [
    ...lines,
    "",
    words.sample,
    `  curl ${url}/v1/drafts -H 'Authorization: Bearer ${key}' -d '${JSON.stringify(draft)}'`,
  ];
}

export async function serve(options: ConfigOption & { listen?: string }): Promise<void> {
  const config = await configOf(options);
  const listen =
    options.listen === undefined ? config.listen : configSchema.shape.listen.safeParse(options.listen).data;
  if (!listen)
    throw new ConfigError({
      ru: "После --listen нужно АДРЕС:ПОРТ, например 127.0.0.1:8080.",
      en: "--listen takes HOST:PORT, such as 127.0.0.1:8080.",
    });
  const log = createLog(usesSample(options) ? "warn" : config.logLevel);

  // Heard from the start, so that a signal during start-up drains too. A second one ends the process at once.
  const signalled = new Promise((resolve) => process.once("SIGTERM", resolve).once("SIGINT", resolve));
  const service = await startService({ ...config, listen }, { log }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE") throw error;
    const other = `--listen 127.0.0.1:${listen.port + 1}`;
    throw new ConfigError({
      ru: `Порт ${listen.port} занят: возможно, replywall уже запущен в другом окне. Остановите ту программу или добавьте ${other}.`,
      en: `Port ${listen.port} is in use. Stop what is on it, or add ${other}.`,
    });
  });
  try {
    console.log((await welcome(service.gate, service.url, usesSample(options))).join("\n"));
    await signalled;
    log.info("stopping");
  } finally {
    await service.stop();
  }
}
