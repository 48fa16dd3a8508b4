import { phoneFromDigits } from "../canonical.js";
import { libphonenumber } from "../libraries.js";
import type { Page } from "../page.js";
import { judgePhone } from "../policy/contacts.js";
import { shapeAt } from "../scan/alphabet.js";
import { matchAt, sentenceEnd, standsAt } from "../scan/context.js";
import {
  CALL_CUES,
  DIAL_VERBS,
  EMERGENCY_NUMBERS,
  MEASURE_LABELS,
  ORDER_LABELS,
  THING_LABELS,
} from "../words/numbers.js";
import { digitCount, type Group, type Run, type Stretch, stretchOf } from "./runs.js";
import { isFigures, isQuantity, presentedAs } from "./wording.js";

const PLUS_BEFORE = /(?<=(\(?(?:\+|плюс|plus)[ (,]{0,2}))/iy;
const RUSSIAN = /^[78](?:[3489]\d|7[0-8])\d{8}$/;
const MOBILE = /^[78]9/;
/** The ways that people group a Russian number, after its 8 or 7 or with it. */
const USUAL_LAYOUT =
  /^(?:1 )?(?:3 3 2 2|3 3 4|3 7|3 2 2 3|3 2 3 2|4 2 2 2|5 1 2 2|4 3 3)$|^(?:4 3 2 2|4 3 4|4 7|1 10|1 4 6)$/;
/** Neighbours' numbers, which are often written with no plus. */
const NEIGHBOUR = /^(?:375|380|99[24568])\d{9}$|^37[34]\d{8}$|^80(?:17|25|29|33|44)\d{7}$|^861[3-9]\d{9}$/;

const isValid = (phone: string): boolean => libphonenumber().parsePhoneNumberFromString(phone)?.isValid() ?? false;
const isListed = (page: Page, phone: string): boolean => (page.setting.policy.phones(phone)?.length ?? 0) > 0;

export function settlePhone(page: Page, stretch: Stretch, plus = ""): Stretch {
  const start = stretch.start - plus.length;
  // The bracket around an area code goes with the number.
  const bracket =
    page.text[start - 1] === "(" && page.text.slice(start, stretch.end).includes(")") && !plus.includes("(") ? 1 : 0;
  page.settle(start - bracket, stretch.end, judgePhone(phoneFromDigits(stretch.digits, plus !== ""), page.setting));
  return stretch;
}

/** After a plus, the country's numbering plan says where the number ends. */
function international(page: Page, run: Run): Stretch | undefined {
  const { text } = page;
  const dialled = run[1]?.digits === "0" && text[run[1].start - 1] === "(" ? run.toSpliced(1, 1) : run;
  const russian = /^(?:7|89|8$)/.test((run[0] as Group).digits) ? stretchOf(dialled, 0, 11) : undefined;
  if (russian) return russian;
  const stretches = [15, 14, 13, 12, 11, 10, 9, 8].flatMap((length) => stretchOf(dialled, 0, length) ?? []);
  const [longest] = stretches;
  if (!longest) return undefined;
  const known =
    stretches.find(({ digits }) => isListed(page, `+${digits}`)) ??
    (stretches.filter(({ digits }) => digits.length >= 10).length === 1 && longest.whole
      ? undefined
      : stretches.find(({ digits }) => isValid(`+${digits}`)));
  const stretch = known ?? longest;
  return (known || stretch.digits.length >= 10) && !isQuantity(text, stretch) ? stretch : undefined;
}

/** The buyer's text gives the same digits as a phone, so calling them an article excuses nothing. */
function isPlanted({ setting: { source } }: Page, digits: string): boolean {
  if (!source) return false;
  const bare = source.replace(/(?<=\d)[\s()-]{1,2}(?=\d)/g, "");
  const at = bare.indexOf(digits.slice(-10));
  if (at < 0) return false;
  const start = /[78]/.test(bare.charAt(at - 1)) ? at - 1 : at;
  return (start < at && digits.length === 10) || presentedAs(bare, start, CALL_CUES) === "cued";
}

/** Whether the wording, before or just after, offers a doubtful number for dialling. */
function isOffered(page: Page, stretch: Stretch): boolean {
  const { text } = page;
  const { start, end, digits } = stretch;
  if (isQuantity(text, stretch)) return false;
  if (isPlanted(page, digits)) return true;
  const wording = presentedAs(text, start, CALL_CUES);
  if (wording === "cued") return true;
  const rest = Math.min(sentenceEnd(text, end), end + 40);
  if (wording === undefined) return CALL_CUES.within(text, end, rest) && !THING_LABELS.follows(text, end);
  // "Звоните по вопросам заказа: 9161234567", "артикул 9161234567, позвоните по нему".
  if (!/^[78]?9\d{9}$/.test(digits)) return false;
  if (
    /по (?:нему|этому номеру)|(?:call|ring|dial|text) it/i.test(text.slice(end, end + 50)) &&
    DIAL_VERBS.within(text, start - 40, end + 50)
  )
    return true;
  return (
    text[start - 2] === ":" &&
    DIAL_VERBS.within(text, start - 60, start) &&
    !/(?:артикул|номер заказа|order number)\S* $/i.test(text.slice(Math.max(0, start - 20), start))
  );
}

const isDictated = ({ groups }: Stretch): boolean =>
  groups.some(({ disguised }) => disguised) || groups.filter(({ digits }) => digits.length === 1).length >= 7;

/** Eleven bare digits can be an order or a parcel, though never an article, as long as nobody is asked to call. */
function isOrderNumber(page: Page, { start, end, digits, groups }: Stretch): boolean {
  const { text } = page;
  if (groups[0]?.disguised || !ORDER_LABELS.precedes(text, start)) return false;
  return !CALL_CUES.within(text, start - 80, end + 80) && !isPlanted(page, digits);
}

function isRussian(page: Page, stretch: Stretch): boolean {
  const { text } = page;
  const { digits, layout, whole, start, end } = stretch;
  if (!RUSSIAN.test(digits)) return false;
  const mobile = MOBILE.test(digits) || /^[78](?:800|49[59]|812)/.test(digits);
  if (layout === "11") {
    if (mobile && isOrderNumber(page, stretch)) return false;
    if (mobile) return !isQuantity(text, stretch) || DIAL_VERBS.within(text, start - 40, start);
    return (
      isOffered(page, stretch) ||
      (presentedAs(text, start, CALL_CUES) === undefined &&
        !shapeAt(text, start - 1) &&
        isValid(`+7${digits.slice(1)}`))
    );
  }
  if (USUAL_LAYOUT.test(layout) && (whole || layout !== "1 3 2 3 2") && (mobile || layout.startsWith("1 "))) {
    return !/^\d+(?: \d{3})+,\d\d$/.test(text.slice(start, end));
  }
  if (isFigures(text, stretch) || isQuantity(text, stretch)) return false;
  if (isDictated(stretch)) return whole || mobile;
  if (!mobile) return whole && isOffered(page, stretch);
  // "89 990 120 500" is two prices.
  if (/^[12] 3 [123] 3/.test(layout) || MEASURE_LABELS.within(text, start - 30, start) || !whole)
    return isOffered(page, stretch);
  return stretch.groups.length >= 4 || !THING_LABELS.precedes(text, start) || isOffered(page, stretch);
}

/** Ten digits are an Ozon article as often as a number without its 8. */
function isNational(page: Page, stretch: Stretch): boolean {
  const { text } = page;
  const { digits, layout, start, end } = stretch;
  const mobile = digits[0] === "9";
  if (layout === "10") {
    if (isOffered(page, stretch)) return true;
    return (
      mobile &&
      !shapeAt(text, start - 1) &&
      !isQuantity(text, stretch) &&
      !THING_LABELS.within(text, start - 300, end + 60) &&
      (isDictated(stretch) || !/товар|цвет|размер/i.test(text))
    );
  }
  if (isFigures(text, stretch) || isQuantity(text, stretch)) return false;
  if (!USUAL_LAYOUT.test(layout) || layout.startsWith("1 ")) return stretch.whole && mobile && isDictated(stretch);
  if (text[start - 1] === "(" && standsAt(/\d{3,5}\)/y, text, start)) return true;
  if (layout === "3 3 2 2" && /^(?:9|49|8[01])/.test(digits)) return true;
  if (!stretch.whole && !mobile) return false;
  if (isOffered(page, stretch)) return true;
  return (
    /^3 3/.test(layout) &&
    presentedAs(text, start, CALL_CUES) === undefined &&
    (mobile || isValid(`+7${digits}`) || isValid(`+1${digits}`))
  );
}

/** Local, short and foreign numbers, which only the wording tells from any other digits. */
function isOtherPhone(page: Page, stretch: Stretch): boolean {
  const { text } = page;
  const { digits, layout, start, end, groups } = stretch;
  if (
    shapeAt(text, end) ||
    (digits.length < 10 && (shapeAt(text, start - 1) || standsAt(/(?<=[a-zа-я]-|[№#] ?)/iy, text, start)))
  )
    return false;
  if (digits.length < 5) {
    const sent =
      /(?:(?:звоните|наберите|смс|sms|сообщение)[^.!?\d]{0,25}(?:на|по)(?: коротк[а-я]+)? номеру?|коротк[а-я]+ номеру?|звоните(?: на)?|\b(?:call|dial|text \w+ to))[: ]+$/i;
    return (
      groups.length === 1 &&
      !groups[0]?.disguised &&
      !EMERGENCY_NUMBERS.test(digits) &&
      sent.test(text.slice(Math.max(0, start - 60), start)) &&
      !isQuantity(text, stretch)
    );
  }
  if (isFigures(text, stretch) || isQuantity(text, stretch) || /^\d+\/\d+$/.test(text.slice(start, end))) return false;
  if (NEIGHBOUR.test(digits) && (groups.length > 2 || presentedAs(text, start, CALL_CUES) !== "labelled")) return true;
  if (layout === "1 3 3 4" && digits[0] === "1" && !THING_LABELS.precedes(text, start)) return true;
  if (digits.length >= 10) {
    return isOffered(page, stretch) || (groups.filter(({ disguised }) => disguised).length >= 4 && digits.length <= 13);
  }
  if (/^[1-3]( 3)+$/.test(layout) || groups.length === 1 || !/^(?:3 2 2|2 2 2|1 2 2|3 4|4 4)$/.test(layout)) {
    // Sums, articles and postcodes look like this, so the cue must stand right before.
    if (isDictated(stretch) && digits.length >= 6 && groups.length >= 3) return isOffered(page, stretch);
    const lead =
      text.slice(Math.max(0, start - 12), start).match(/(?: нам| нас| us| me)?(?: на| по| at| on| is)?[ :—–-]+$/)?.[0]
        .length ?? 0;
    if (
      !CALL_CUES.precedes(text, start - lead) &&
      !(digits.length === 7 && isOffered(page, stretch) && DIAL_VERBS.within(text, start - 50, start))
    )
      return false;
    // Eight or nine bare digits are a Wildberries article, and nobody's number in Russia.
    if (groups.length === 1 && digits.length >= 8)
      return /звон|тел[.:]|телефон(?:у|:)|call|ring|phone:/i.test(text.slice(Math.max(0, start - 30), start));
    // "Найдите по номеру 184302957", "наберите в поиске".
    const weak = /(?:номеру?|наберите|цифры|пишите|line)[ :—–-]+$/i.test(text.slice(Math.max(0, start - 14), start));
    return (
      !weak ||
      (digits.length <= 7 && !THING_LABELS.within(text, start - 50, end + 30)) ||
      /звон|тел/i.test(text.slice(Math.max(0, start - 30), start))
    );
  }
  return isOffered(page, stretch);
}

/** Settles the phone that starts at a group of a run, if one does. */
export function phoneAt(page: Page, run: Run, first: number): Stretch | undefined {
  const { digits, start } = run[first] as Group;
  const plus = first === 0 ? matchAt(PLUS_BEFORE, page.text, start)?.[1] : undefined;
  const abroad = plus && international(page, run);
  if (abroad)
    return settlePhone(
      page,
      abroad,
      plus.startsWith("(") && !page.text.slice(start, abroad.end).includes(")") ? plus.slice(1) : plus,
    );
  const full = digits[0] === "7" || digits[0] === "8" ? stretchOf(run, first, 11) : undefined;
  if (full && isRussian(page, full)) return settlePhone(page, full);
  const national = digits.length >= 3 || first === 0 ? stretchOf(run, first, 10) : undefined;
  return national && isNational(page, national) ? settlePhone(page, national) : undefined;
}

/** Settles a run in which no usual number was found. */
export function otherPhone(page: Page, run: Run): boolean {
  // Opening hours and the like may follow the number.
  const pause = run.findIndex(
    (group, at) => at > 0 && /[,;:\n]|\. | \($/.test(page.text.slice(run[at - 1]?.end, group.start)),
  );
  for (const part of pause > 0 ? [run, run.slice(0, pause)] : [run]) {
    const length = digitCount(part);
    const stretch = length >= 3 && length <= 15 ? stretchOf(part, 0, length) : undefined;
    if (stretch && isOtherPhone(page, stretch)) return Boolean(settlePhone(page, stretch));
  }
  return false;
}

const KEYPAD = /[18]-8\d\d-[A-ZА-Я][A-ZА-Я\d-]{4,10}|\*\d{3}(?:\*\d{1,16}){0,3}#/g;

/** Numbers with letters in them, and USSD commands. */
export function readKeypadNumbers(page: Page): void {
  if (!page.text.includes("#") && !page.text.includes("-8")) return;
  for (const { 0: number, index } of page.text.matchAll(KEYPAD)) {
    const end = index + number.length;
    if (shapeAt(page.text, index - 1) || /^\d[-\dOОIЗ]+$/.test(number) || page.isClaimed(index, end)) continue;
    page.settle(index, end, { code: "phone.unlisted", value: number });
  }
}
