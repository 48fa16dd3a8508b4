import { resolve } from "node:path";
import { type Scope, setFreeze } from "../gate/freeze.js";
import * as backups from "../gate/restore.js";
import * as copy from "../store/copy.js";
import { isPostgres, Store } from "../store/store.js";
import { type ConfigOption, configOf, languageOf, withGate } from "./with-gate.js";

type FreezeOptions = ConfigOption & Scope & { json?: boolean };

const WORDS = {
  ru: {
    frozen: (by: string): string => `Отправка остановлена (${by})`,
    everyShop: "все магазины",
    everyChannel: "все площадки",
    thawed: "Отправка нигде не остановлена.",
    wrote: (file: string): string =>
      `Копия записана в ${file}. В ней нет ключа журнала, без которого её не восстановить: храните его копию отдельно.`,
    restored:
      "База восстановлена, отправка остановлена. Судьба неотправленных черновиков неизвестна: разберите их в консоли и выполните «replywall thaw».",
    notPostgres: "Укажите новую базу как postgres://ПОЛЬЗОВАТЕЛЬ:ПАРОЛЬ@СЕРВЕР/ИМЯ.",
    isPostgres: "В настройках уже указана база PostgreSQL.",
    moved: "База перенесена. Впишите новый адрес в настройку `database` и запустите сервис снова.",
  },
  en: {
    frozen: (by: string): string => `Frozen by ${by}`,
    everyShop: "every shop",
    everyChannel: "every channel",
    thawed: "Nothing is frozen.",
    wrote: (file: string): string =>
      `Wrote ${file}. It does not hold the audit key, which a restore needs: keep a copy of that elsewhere.`,
    restored:
      'Restored and frozen. Unsent drafts are "unknown": settle them in the console, then run "replywall thaw".',
    notPostgres: "Name the new database as postgres://USER:PASSWORD@HOST/NAME.",
    isPostgres: "The config's database is PostgreSQL already.",
    moved: "Moved. Set `database` in the config to the new address and start the service again.",
  },
};

async function changeFreeze(options: FreezeOptions, frozen: boolean): Promise<void> {
  const freezes = await withGate(options, (gate, actor) => setFreeze(gate, actor, options, frozen));
  const words = WORDS[languageOf(options)];
  const lines = freezes.map(
    ({ shop = words.everyShop, channel = words.everyChannel, by }) => `${words.frozen(by)}: ${shop}, ${channel}.`,
  );
  console.log(options.json ? JSON.stringify(freezes) : lines.join("\n") || words.thawed);
}

export const freeze = (options: FreezeOptions): Promise<void> => changeFreeze(options, true);
export const thaw = (options: FreezeOptions): Promise<void> => changeFreeze(options, false);

export async function backup(file: string, options: ConfigOption): Promise<void> {
  await withGate(options, (gate) => backups.backUp(gate, resolve(file)));
  console.log(WORDS[languageOf(options)].wrote(file));
}

export async function restore(file: string, options: ConfigOption): Promise<void> {
  await backups.restore(await configOf(options), file);
  await withGate(options, backups.quarantineIfRestored);
  console.log(WORDS[languageOf(options)].restored);
}

export async function move(url: string, options: ConfigOption): Promise<void> {
  const words = WORDS[languageOf(options)];
  if (!isPostgres(url)) throw new Error(words.notPostgres);
  await withGate(options, async ({ store }) => {
    if (store.dialect !== "sqlite") throw new Error(words.isPostgres);
    const target = await Store.open(url);
    await copy.move(store, target).finally(() => target.close());
  });
  console.log(words.moved);
}
