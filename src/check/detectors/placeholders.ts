import type { Detector } from "../page.js";
import { matchAt, widen } from "../scan/context.js";
import { Sign } from "../scan/signs.js";
import { Vocabulary } from "../words/vocabulary.js";

/** Template engines' own syntax: `{name}`, `{{ user.name }}`, `${name}`, `{% if %}`, `%NAME%`, `%(name)s`, `$USER_NAME`. */
const TEMPLATE =
  /\$?\{\{[^{}\n]{1,60}\}\}|\$?\{ ?(?:[A-Za-zА-Яа-яЁё_][\wА-Яа-яЁё. |-]{0,40}|\d)\}|\{%[^{}\n]{1,60}%\}|(?<![\w%])%(?:[A-Za-zА-Яа-я_]{3,30}%|s\b|\(\w{2,30}\)s)|\[object Object\]|(?<=[,:№#] ?)(?:undefined|null)(?=[!,.])|\$[A-Za-z]+_\w+|\[\[[\wА-Яа-яЁё. ]{2,40}\]\]/y;
const CONSTANT = /^(?:[A-Z]{1,20}_NAME|ORDER_(?:ID|NUMBER)|(?:ИМЯ|НАЗВАНИЕ|НОМЕР)_[А-ЯЁ_]{1,30})$/;
const BRACKETED = /\[([^[\]\n]{2,60})\](?!\()|<([^<>\n]{2,60})>/y;

/** Brackets have honest uses, so their words must ask for something to be filled in. */
const BLANKS = new Vocabulary({
  ru: `имя, имени, фио, фамилия, названи(е|я), наименование, номер, дата, дату, ссылка, ссылку, адрес, телефон, почта, сумма, сумму, срок, промокод, товар, бренд, магазин, компания, клиент,
    покупатель, подпись, должность, контакт*, причина, артикул, вставьте, вставить, укажите, указать, ваш(е|а|и)?`,
  en: "name, your, insert, customer, client, company, brand, product, number, id, date, link, url, address, phone, email, amount, code, placeholder, todo, tbd, signature",
});

/** Parts of a template that nobody filled in. */
export const placeholders: Detector = {
  wakesOn: Sign.Bracket | Sign.Underscore,
  find(page) {
    const { text } = page;
    let done = 0;
    for (const { signs, start: at } of page.marks) {
      if (at < done) continue;
      if (signs & Sign.Underscore) {
        const word = widen(text, at, at + 1, "_");
        done = word.end;
        const name = text.slice(word.start, word.end);
        if (CONSTANT.test(name) && !page.isClaimed(word.start, word.end))
          page.settle(word.start, done, { code: "rule.placeholder", value: name });
      }
      if (!(signs & Sign.Bracket)) continue;
      const start = text[at - 1] === "$" && text[at] === "{" ? at - 1 : at;
      const [all, square, angle] = matchAt(TEMPLATE, text, start) ?? matchAt(BRACKETED, text, start) ?? [];
      const words = square ?? angle;
      if (!all || (words && (/[\d@/=]|\.\w/.test(words) || !BLANKS.within(words, 0, 30)))) continue;
      // «Нажмите [Ваши заказы]» names a button.
      if (
        words &&
        /(?:нажмите|кнопк[а-я]+|раздел[а-я]*|вкладк[а-я]+|click|tap|press) $/i.test(
          text.slice(Math.max(0, start - 12), start),
        )
      )
        continue;
      done = start + all.length;
      page.settle(start, done, { code: "rule.placeholder", value: all });
    }
  },
};
