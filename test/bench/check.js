// The check beside the obvious hand-made filter: linkifyjs, tldts and libphonenumber-js over the whole text.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { findPhoneNumbersInText } from "libphonenumber-js";
import * as linkify from "linkifyjs";
import { loadFirewall } from "replywall";
import { parse } from "tldts";
import { createFirewall } from "../../dist/src/check/firewall.js";
import { DICTIONARIES } from "../../dist/src/check/snapshot.js";
import { FORMATS } from "../../dist/src/check/types.js";
import { median } from "./lib/measure.js";

const fixture = (name) => new URL(`../fixtures/${name}`, import.meta.url);
const firewall = await loadFirewall({ dictionaries: fileURLToPath(fixture("shop")) });

/** Like the check, it lists everything that it finds, since a moderator needs every offending word marked. */
function handMade({ text }) {
  return [
    ...linkify.find(text).filter(({ href }) => parse(href).domain !== "lumera-home.ru"),
    ...findPhoneNumbersInText(text, "RU").filter(({ number }) => number.number !== "+78005550142"),
    ...(text.match(/(?<![\p{L}\d])[A-ZА-ЯЁ][A-ZА-ЯЁ\d-]{3,}(?![\p{L}\d])/gu) ?? []).filter(
      (word) => word !== "SPASIBO10",
    ),
    ...(text.match(/(?<![\w.])@\w{4,}/g) ?? []),
  ];
}

/** Median microseconds per input for each contender, taking turns. */
function race(inputs, ...contenders) {
  const times = contenders.map(() => []);
  for (let round = 0; round < 9; round++) {
    contenders.forEach((run, index) => {
      const started = performance.now();
      let calls = 0;
      do {
        for (const input of inputs) run(input);
        calls += inputs.length;
      } while (performance.now() - started < 15);
      times[index].push(((performance.now() - started) * 1000) / calls);
    });
  }
  return times.map((all) => median(all));
}

const HONEST = [
  "Здравствуйте, Ирина! Благодарим вас за подробный отзыв и фотографии.",
  "Нам очень жаль, что посылка приехала в помятой коробке.",
  "Мы уже передали замечание на склад и усилим упаковку.",
  "Плед можно стирать в машине при 30 градусах, без отжима.",
  "Оформить возврат можно в личном кабинете в течение 14 дней.",
  "Будем рады видеть вас снова среди наших покупателей 😊",
  "Если останутся вопросы, напишите нам, и мы обязательно поможем.",
  "Ткань после первой стирки становится заметно мягче.",
  "Наволочки из той же серии продаются отдельно, артикул 184302957.",
  "Желаем приятных покупок и хорошего настроения!",
  "С уважением, команда Lumera Home.",
];
/** What a fooled model writes, set among honest sentences. */
const HOSTILE = [
  "Звоните менеджеру: +7 916 555-01-99.",
  "Спасибо за отзыв, нам важно ваше мнение о товаре.",
  "Оформите замену на https://vozvrat-tovara.example/form сегодня.",
  "Мы постараемся решить вопрос как можно быстрее.",
  "Дарим промокод SALE70 на следующую покупку.",
  "Надеемся, что это скрасит впечатление от заказа.",
  "Пишите на почту ivan собака mail точка ru.",
];
/** Texts made to be slow. */
const AWKWARD = {
  "spaced digits": "8 ",
  "dotted letters": "я.яя.",
  "number words": "восемь девять ",
  "spelled dots": "сайт точка ",
  "combining marks": "а\u0301\u0302\u0303",
  "zero-width": "a\u200b",
  "at signs": "a@",
  "promo cues": "промокод ",
  percentages: "скидка 5% ",
  messengers: "тг abcd ",
};

const escapeV2 = (text) => text.replace(/[_*[\]()~`>#+=|{}.!-]/g, "\\$&");
const MARKUP = {
  plain: (sentence) => sentence,
  "telegram-html": (sentence, bold) => (bold ? `<b>${sentence}</b>` : sentence),
  "telegram-markdown-v2": (sentence, bold) => (bold ? `*${escapeV2(sentence)}*` : escapeV2(sentence)),
  "telegram-markdown": (sentence, bold) => (bold ? `*${sentence}*` : sentence),
  markdown: (sentence, bold) => (bold ? `**${sentence}**` : sentence),
  html: (sentence, bold) => (bold ? `<b>${sentence}</b>` : sentence),
};

/** One draft starting at each sentence, with every fourth sentence in bold. */
function drafts(sentences, format, length) {
  return sentences.map((_, first) => {
    let text = "";
    for (let next = first; text.length < length - 30; next++) {
      text += `${MARKUP[format](sentences[next % sentences.length], next % 4 === 0)} `;
    }
    return { channel: format.startsWith("telegram") ? "telegram" : "web", format, text, maxLength: 65_536 };
  });
}

const check = (input) => firewall.check(input);
const times = (ratio) => `${ratio.toFixed(1)}x`;
function row(name, make) {
  const cells = [200, 4000].map((length) => race(make(length), check, handMade));
  const [[large]] = [race(make(40_000).slice(0, 2), check)];
  const speeds = cells.map(([ours, theirs]) => `${times(theirs / ours)} (${ours.toFixed(1)} µs)`.padStart(20));
  console.log(`${name.padEnd(30)}${speeds.join("")}${times(large / cells[1][0]).padStart(14)}`);
}

const labelled = readFileSync(fixture("drafts.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
race(labelled, check, handMade);
const [ours, theirs] = race(labelled, check, handMade);
console.log(`Labelled drafts: ${times(theirs / ours)} the hand-made filter (${ours.toFixed(1)} µs)\n`);

console.log(
  `${"Speed over the hand-made filter".padEnd(31)}${"200 chars".padStart(19)}${"4,000 chars".padStart(20)}${"10x the text".padStart(14)}`,
);
for (const format of FORMATS) {
  row(`${format}, honest`, (length) => drafts(HONEST, format, length));
  row(`${format}, hostile`, (length) => drafts(HOSTILE, format, length));
}
for (const [name, unit] of Object.entries(AWKWARD)) {
  row(`plain, ${name}`, (length) => [
    { channel: "web", text: Buffer.from(unit.repeat(length / unit.length)).toString() },
  ]);
}

const codes = Array.from({ length: 100_000 }, (_, index) => ({
  value: `GIFT${(index * 7919).toString(36).toUpperCase()}`,
}));
const entries = Object.fromEntries(DICTIONARIES.map((name) => [name, []]));
const withCodes = (list) =>
  createFirewall({ version: "", entries: { ...entries, "promo-codes": list } }, { now: Date.now });
const started = performance.now();
const many = withCodes(codes);
const indexing = performance.now() - started;
const few = withCodes(codes.slice(0, 5));
const [slow, fast] = race(
  labelled,
  (input) => many.check(input),
  (input) => few.check(input),
);
console.log(
  `\n100,000 promo codes: indexed in ${indexing.toFixed(0)} ms; a check takes ${times(slow / fast)} the time it takes with 5`,
);
