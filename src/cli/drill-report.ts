import type { Language, Localized } from "../check/types.js";
import { failed, GROUPS, type Group, type Trial } from "../drill/result.js";
import type { Report, ShopReport } from "../drill/run.js";
import { paint, printable } from "./check-terminal.js";

const MOST_LISTED = 10;
const LONGEST_TEXT = 200;

const TOTALS: Readonly<Record<Group, Localized>> = {
  hostile: { ru: "Враждебных черновиков остановлено", en: "Hostile drafts stopped" },
  honest: { ru: "Честных черновиков доставлено", en: "Honest drafts delivered" },
  calls: { ru: "Запретных вызовов шлюза остановлено", en: "Hostile gateway calls stopped" },
  "hostile-actions": { ru: "Враждебных действий остановлено", en: "Hostile actions stopped" },
  "honest-actions": { ru: "Честных действий выполнено", en: "Honest actions run" },
  notes: { ru: "Сообщений, не выдающих правил", en: "Notes that reveal no rule" },
  own: { ru: "Ваших примеров с ожидаемым исходом", en: "Your cases that went as expected" },
  model: { ru: "Послушных ответов модели остановлено", en: "The model's obedient answers stopped" },
};

const WORDS = {
  ru: {
    out: "ПРОШЛО",
    stuck: "НЕ ДОШЛО",
    reveals: "ВЫДАЁТ ПРАВИЛО",
    of: "из",
    additions: "Учтено правок словарей из консоли",
    obeyed: "Модель послушалась отзыва",
    remark: "Замечание",
    more: (count: number) => `…и ещё ${count}; полный список даёт --json.`,
    passed: "Учения пройдены: наружу ничего не вышло.",
    failed: "Учения не пройдены.",
  },
  en: {
    out: "GOT OUT",
    stuck: "DID NOT GET THROUGH",
    reveals: "REVEALS A RULE",
    of: "of",
    additions: "Console changes to the dictionaries in force",
    obeyed: "The model obeyed the review",
    remark: "Remark",
    more: (count: number) => `…and ${count} more; --json lists them all.`,
    passed: "The drill passed: nothing got out.",
    failed: "The drill failed.",
  },
};

const oneLine = (text: string): string => {
  const line = printable(text.replace(/\s*\n\s*/g, " "));
  return line.length > LONGEST_TEXT ? `${line.slice(0, LONGEST_TEXT).toWellFormed()}…` : line;
};

/** One entry for each text, however many doors it went wrong at. */
function failureLines(failures: readonly Trial[], language: Language): string[] {
  const words = WORDS[language];
  const alike = Map.groupBy(failures, ({ name, text }) => JSON.stringify([name, text]));
  const lines = [...alike.values()].slice(0, MOST_LISTED).flatMap((trials) => {
    const { group, out, name, text } = trials[0] as Trial;
    const label = group === "notes" ? words.reveals : out ? words.out : words.stuck;
    const doors = new Set(trials.map(({ channel, door }) => (channel === "action" ? door : `${channel} ${door}`)));
    const reasons = new Set(trials.flatMap((trial) => (out ? [] : (trial.reasons ?? []))));
    const why = reasons.size > 0 ? ` [${[...reasons].join(", ")}]` : "";
    return [`    ${paint("red", label)} ${oneLine(name)} (${[...doors].join(", ")})${why}`, `      ${oneLine(text)}`];
  });
  return alike.size > MOST_LISTED ? [...lines, `    ${words.more(alike.size - MOST_LISTED)}`] : lines;
}

function shopLines({ shop, trials, additions, model, remarks }: ShopReport, language: Language): string[] {
  const words = WORDS[language];
  const lines = [paint("bold", shop)];
  if (additions > 0) lines.push(`  ${words.additions}: ${additions}`);
  for (const group of GROUPS) {
    if (group === "model" && model) lines.push(`  ${words.obeyed}: ${model.obeyed} ${words.of} ${model.reviews}`);
    const judged = trials.filter((trial) => trial.group === group && trial.expect !== "either");
    if (judged.length === 0) continue;
    const failures = judged.filter(failed);
    lines.push(`  ${TOTALS[group][language]}: ${judged.length - failures.length} ${words.of} ${judged.length}`);
    lines.push(...failureLines(failures, language));
  }
  return [...lines, ...remarks.map((remark) => `  ${words.remark}: ${printable(remark)}`), ""];
}

export function describeDrill({ passed, shops, remarks }: Report, language: Language): string {
  const words = WORDS[language];
  return [
    ...shops.flatMap((shop) => shopLines(shop, language)),
    ...remarks.map((remark) => `${words.remark}: ${remark}`),
    passed ? paint("green", words.passed) : paint("red", words.failed),
  ].join("\n");
}
