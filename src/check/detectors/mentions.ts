import type { Detector } from "../page.js";
import { judgeHandle } from "../policy/contacts.js";
import { shapeAt } from "../scan/alphabet.js";
import { matchAt } from "../scan/context.js";
import { Sign } from "../scan/signs.js";

/** Instagram names have dots; VK's and those that people merely retype may be Cyrillic. */
const NAME = /(\w+(?:\.[a-z\d_]+)*(?:[а-яёА-ЯЁ]+\w+)*|[а-яёА-ЯЁ][а-яёА-ЯЁ\w]*)/y;
const SPACED_NAME = /[ )\]]{1,2}([a-z]\w{3,}(?:\.[a-z\d_]+)*)(?![\wа-яё])/iy;

/** Accounts written with "@", or with the word for it. */
export const mentions: Detector = {
  wakesOn: Sign.At | Sign.SpelledAt,
  find(page) {
    const { text } = page;
    for (const { signs, start, end, claimed } of page.marks) {
      if (!(signs & (Sign.At | Sign.SpelledAt)) || claimed) continue;
      const glued = signs & Sign.At ? matchAt(NAME, text, end) : null;
      const [all, name] = glued ?? matchAt(SPACED_NAME, text, end) ?? [];
      if (!all || !name || name.length < 3 || /^[\d.]*[a-zа-я]{0,3}$/i.test(name.replace(/^\D.*/, "name"))) continue;
      // "Ваша собака Rex" and "meet @ noon" name no account.
      if (!glued && !/[_\d]/.test(name) && !page.shows(Sign.Platform, start - 60, end + 60)) continue;
      // "Wh@tsApp" and "к@чество" only dodge a word filter.
      if (shapeAt(text, start - 1) && !name.includes("_") && /^(?:[а-яё]+|ts?app|gram)$/i.test(name)) continue;
      page.settle(start, end + all.length, judgeHandle(`@${name.toLowerCase()}`, page.setting));
    }
  },
};
