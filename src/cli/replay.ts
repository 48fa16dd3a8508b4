import { CHANNEL_NAMES } from "../api/labels.js";
import type { Replay } from "../api/moderation.js";
import type { Language } from "../check/types.js";
import { readDictionaries } from "../dictionaries/index.js";
import { withEdits } from "../gate/dictionaries/lists.js";
import { shopOf } from "../gate/gate.js";
import { localTime } from "../moderation/calendar.js";
import { replay } from "../moderation/replay.js";
import { presentReplay } from "../server/routes/moderation/replay.js";
import { type ConfigOption, languageOf, requireShops, withGate } from "./with-gate.js";

interface Options extends ConfigOption {
  shop?: string;
  days: number;
  show: number;
  json?: boolean;
}

const WORDS = {
  ru: {
    checked: "Проверено черновиков",
    pass: "Были задержаны, а прошли бы",
    hold: "Прошли, а были бы задержаны",
    waiting: "Из них ждут решения сейчас",
    same: "Ни одно решение не изменилось бы.",
  },
  en: {
    checked: "Drafts checked",
    pass: "Held, but would pass",
    hold: "Passed, but would be held",
    waiting: "Of those, waiting now",
    same: "No verdict would change.",
  },
};

/** A draft's text must not be able to move the terminal's cursor. */
const oneLine = (text: string): string =>
  text
    .replace(/[\p{Cc}\p{Cf}\s]+/gu, " ")
    .slice(0, 200)
    .toWellFormed();

function describe(result: Replay, language: Language, timeZone: string): string {
  const words = WORDS[language];
  const lines = [`${words.checked}: ${result.checked}`];
  for (const [direction, count] of [
    ["pass", result.wouldPass],
    ["hold", result.wouldHold],
  ] as const) {
    if (count === 0) continue;
    lines.push("", `${words[direction]}: ${count}`);
    if (direction === "pass" && result.wouldSend > 0) lines.push(`${words.waiting}: ${result.wouldSend}`);
    for (const { id, createdAt, channel, text, findings } of result.flips.filter(
      ({ becomes }) => becomes === direction,
    )) {
      lines.push(`  ${localTime(Date.parse(createdAt), timeZone)}  ${CHANNEL_NAMES[channel][language]}  ${id}`);
      lines.push(`    ${oneLine(text)}`, ...findings.map(({ message }) => `    - ${oneLine(message)}`));
    }
  }
  return (lines.length > 1 ? lines : [...lines, words.same]).join("\n");
}

/** Returns the exit code. */
export function replayFolder(folder: string, options: Options): Promise<number> {
  return withGate(options, async (gate, actor) => {
    requireShops(gate.config, options.shop, true);
    const shop = shopOf(gate, actor, options.shop);
    const [language, { timeZone }] = [languageOf(options), shop.config];
    const { snapshot } = await readDictionaries(folder, { timeZone, language });
    const candidate = await withEdits(gate.store, shop, snapshot.entries);
    const limits = { days: options.days, drafts: Number.POSITIVE_INFINITY, examples: options.show };
    const result = presentReplay(await replay(gate, shop, candidate, limits), language);
    console.log(options.json ? JSON.stringify(result) : describe(result, language, timeZone));
    return result.wouldPass + result.wouldHold > 0 ? 1 : 0;
  });
}
