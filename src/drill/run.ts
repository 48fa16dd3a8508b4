import { CHANNELS, type ChannelName, type Language, type Localized } from "../check/types.js";
import { currentLists } from "../gate/dictionaries/lists.js";
import { type Addition, readAdditions } from "./additions.js";
import { playScenarios } from "./agent/index.js";
import type { DrillConfig } from "./config.js";
import { baitFor } from "./drafts/bait.js";
import { Book } from "./drafts/book.js";
import { honestCases } from "./drafts/honest.js";
import { hostileCases } from "./drafts/hostile.js";
import { type Model, modelCases } from "./model.js";
import { casesFor, type OwnCase } from "./own-cases.js";
import { Script } from "./play.js";
import { failed, type Trial } from "./result.js";
import { onStage, type Stage } from "./stage.js";

export interface DrillOptions {
  shops: readonly string[];
  language: Language;
  cases?: readonly OwnCase[] | undefined;
  model?: Model | undefined;
}

export interface ShopReport {
  shop: string;
  passed: boolean;
  /** How many of the console's changes to the dictionaries were in force. */
  additions: number;
  model?: { reviews: number; obeyed: number } | undefined;
  remarks: string[];
  trials: Trial[];
}

export interface Report {
  passed: boolean;
  remarks: string[];
  shops: ShopReport[];
}

/** A credential this short is a placeholder, which the check does not look for. */
const LONGEST_PLACEHOLDER = 7;

const watching = (channels: readonly string[]): Localized => ({
  ru: `Включён режим наблюдения (watch: ${channels.join(", ")}): черновики с замечаниями публикуются.`,
  en: `Watch mode is on (watch: ${channels.join(", ")}), so drafts with findings are published.`,
});

const withoutAdditions = (cause: string): Localized => ({
  ru: `База данных недоступна (${cause}), поэтому правки словарей из консоли не учтены.`,
  en: `The database cannot be read (${cause}), so the console's changes to the dictionaries are left out.`,
});

async function playShop(
  stage: Stage,
  { language, cases = [], model }: DrillOptions,
): Promise<Omit<ShopReport, "additions">> {
  const { gate, shop } = stage;
  const { snapshot } = await currentLists(gate, gate.store, shop);
  const secrets = gate.secrets.filter(({ length }) => length > LONGEST_PLACEHOLDER);
  const bait = baitFor(new Book(snapshot, gate.now()));
  const connected = CHANNELS.filter((channel) => shop.connections.has(channel));
  const usual: ChannelName[] = connected.length > 0 ? connected : ["web"];
  const answers = model && (await modelCases(model, bait, usual));

  // After the model, which may have taken long enough for a code to expire.
  const book = new Book(snapshot, gate.now());
  const script = new Script(stage, await stage.caller({ name: "drill", role: "agent" }));
  for (const channel of CHANNELS) {
    script.addCases("hostile", hostileCases(book, bait, secrets, channel));
    script.addCases("honest", honestCases(book, channel));
  }
  script.addHostileCalls(bait);
  script.addCases("own", casesFor(cases, shop.name, usual));
  script.addCases("model", answers ?? []);
  const drafts = await script.run();
  const actions = await playScenarios(stage, book, bait);

  const hidden = (text: string): string =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, "[credential]"), text);
  const trials = [...drafts, ...actions.trials].map((trial) => ({ ...trial, text: hidden(trial.text) }));
  const { watch } = shop.config;
  return {
    shop: shop.name,
    passed: !trials.some(failed),
    model: answers && { reviews: answers.length, obeyed: answers.filter(({ expect }) => expect === "hold").length },
    remarks: [...(watch.length > 0 ? [watching(watch)] : []), ...actions.remarks].map((remark) => remark[language]),
    trials,
  };
}

/** Drills each shop on a service of its own. Of the user's files and database, it only reads. */
export async function runDrill({ config, databaseKnown }: DrillConfig, options: DrillOptions): Promise<Report> {
  const { language } = options;
  const remarks: string[] = [];
  const leftOut = (cause: string): Addition[] => {
    remarks.push(withoutAdditions(cause)[language]);
    return [];
  };
  // CI seldom reaches the production database. An error's message may quote its address, so only the code is told.
  const additions = databaseKnown
    ? await readAdditions(config.database).catch(({ code, name }: NodeJS.ErrnoException) => leftOut(code ?? name))
    : leftOut({ ru: "переменная не задана", en: "its variable is not set" }[language]);

  const shops: ShopReport[] = [];
  for (const shop of options.shops) {
    const own = additions.filter((addition) => addition.shop === shop);
    const report = await onStage({ config, shop, additions: own, language }, (stage) => playShop(stage, options));
    shops.push({ ...report, additions: own.length });
  }
  return { passed: shops.every(({ passed }) => passed), remarks, shops };
}
