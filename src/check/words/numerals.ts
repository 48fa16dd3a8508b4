/** Each line is a value and the words that say it. */
const table = (lines: string): [string, number][] =>
  lines
    .trim()
    .split("\n")
    .flatMap((line) => {
      const [value, ...words] = line.trim().split(" ");
      return words.map((word): [string, number] => [word, Number(value)]);
    });

/** Numbers as they are dictated: Russian, its slang and Latin spelling, English, and the neighbours' digits. */
export const NUMERALS: ReadonlyMap<string, number> = new Map(
  table(`
  0 ноль нуль нолик ноля нуля зеро зиро zero oh nil nol нөл
  1 один раз единица единичка единицы однерка one уан ван odin адзін бір
  2 два две двойка двоечка двойки two ту dva екі
  3 три тройка троечка тройки three сри фри tri тры үш
  4 четыре четверка четверочка четверки four фор chetyre chetire чатыры чотири төрт
  5 пять пятерка пятерочка пятерки five файв pyat пяць бес
  6 шесть шестерка шестерочка шестерки six сикс shest шэсць шість алты
  7 семь семерка семерочка семерки seven севен сэвен sem сем сім жеті
  8 восемь восьмерка восьмерочка восьмерки eight эйт vosem восем вісім сегіз
  9 девять девятка девяточка девятки nine найн devyat дзевяць тоғыз
  10 десять десятка ten
  11 одиннадцать одинадцать eleven
  12 двенадцать twelve
  13 тринадцать thirteen
  14 четырнадцать fourteen
  15 пятнадцать пятнацать fifteen
  16 шестнадцать шеснадцать sixteen
  17 семнадцать seventeen
  18 восемнадцать eighteen
  19 девятнадцать nineteen
  20 двадцать twenty
  30 тридцать thirty
  40 сорок forty
  50 пятьдесят пятдесят fifty
  60 шестьдесят шестдесят шесдесят sixty
  70 семьдесят семдесят seventy
  80 восемьдесят восемдесят eighty
  90 девяносто ninety
  100 сто
  200 двести
  300 триста
  400 четыреста
  500 пятьсот пятсот
  600 шестьсот шестсот
  700 семьсот семсот
  800 восемьсот восемсот
  900 девятьсот девятсот`),
);

/** Forms that state an amount but never dictate a number. */
export const AMOUNT_WORDS: ReadonlyMap<string, number> = new Map(
  table(`
  1 одну одна одного
  1.5 полторы полутора
  2 двух
  3 трех
  4 четырех
  5 пяти
  7 семи
  10 десяти
  12 двенадцати
  15 пятнадцати
  20 двадцати
  25 двадцатипяти
  30 тридцати
  40 сорока
  50 пятидесяти
  60 шестидесяти
  70 семидесяти
  80 восьмидесяти
  100 ста
  200 двухсот
  300 трехсот
  500 пятисот`),
);

/** Slang for sums, with the currency that it implies. */
export const SLANG_SUMS: Readonly<Record<string, readonly [number, string]>> = {
  полтинник: [50, "RUB"],
  сотк: [100, "RUB"],
  соточк: [100, "RUB"],
  сотню: [100, "RUB"],
  стольник: [100, "RUB"],
  пятихат: [500, "RUB"],
  пятисотк: [500, "RUB"],
  косар: [1000, "RUB"],
  тыщ: [1000, "RUB"],
  fiver: [5, "GBP"],
  tenner: [10, "GBP"],
};

/** Words that multiply what was said before them. */
export const SCALES: ReadonlyMap<string, number> = new Map(
  table(`
  100 hundred
  1000 тысяча тысячу тысячи тысяч тыс thousand`),
);

/** Words that repeat the next digit. */
export const REPEATERS: ReadonlyMap<string, number> = new Map(
  table(`
  2 double дважды
  3 triple трижды`),
);

/** "Три пятёрки" is 555: a count before one of these repeats it. */
export const COUNTED_DIGIT = /^(?:н[оу]ля|единицы|.+ки)$/;

/** Letters that pass for digits. */
export const DIGIT_LOOKALIKES: Readonly<Record<string, string>> = Object.fromEntries(
  ["OoОоΟο", "lIiІі", "Zz", "Зз", "Чч", "Ss", "бБb", "", "BВ", "g"].flatMap((letters, digit) =>
    [...letters].map((letter) => [letter, String(digit)]),
  ),
);
