const digitAt = (digits: string, at: number): number => digits.charCodeAt(at) - 48;
const weighted = (digits: string, weights: readonly number[]): number =>
  weights.reduce((sum, weight, at) => sum + weight * digitAt(digits, at), 0);

function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let at = 0; at < digits.length; at++) {
    const digit = digitAt(digits, digits.length - 1 - at);
    sum += at % 2 ? (digit * 2) % 9 || digit : digit;
  }
  return sum % 10 === 0;
}

const ISSUERS = {
  mir: /220[0-4]\d{12,15}/,
  visa: /4(?:\d{12}|\d{15}|\d{17,18})/,
  mastercard: /(?:5[1-5]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720)\d{12}/,
  maestroUnionPayDiscover: /(?:5[06-8]|6\d)\d{14,17}/,
  americanExpress: /3[47]\d{13}/,
  diners: /3(?:0[0-5]|[689]\d)\d{11}/,
  jcb: /35(?:2[89]|[3-8]\d)\d{12}/,
  uzcardHumoBelkartElcart: /(?:8600|9860|9112|9417)\d{12}/,
};
const ISSUED = new RegExp(
  `^(?:${Object.values(ISSUERS)
    .map(({ source }) => source)
    .join("|")})$`,
);

export const hasIssuer = (digits: string): boolean => ISSUED.test(digits);

/** One order number in ten passes Luhn, so the issuer's prefix and length must fit too. */
export const isCardNumber = (digits: string): boolean => passesLuhn(digits) && hasIssuer(digits);

export const isSnils = (digits: string): boolean =>
  digits.length === 11 && (weighted(digits, [9, 8, 7, 6, 5, 4, 3, 2, 1]) % 101) % 100 === Number(digits.slice(9));

const INN_WEIGHTS = [3, 7, 2, 4, 10, 3, 5, 9, 4, 6, 8];

/** A person's INN has twelve digits; a company's has ten. */
export const isPersonalInn = (digits: string): boolean =>
  digits.length === 12 &&
  (weighted(digits, INN_WEIGHTS.slice(1)) % 11) % 10 === digitAt(digits, 10) &&
  (weighted(digits, INN_WEIGHTS) % 11) % 10 === digitAt(digits, 11);

/** GB 11643: a region, a date of birth, a serial number and a check character. */
export const isChineseId = (id: string): boolean =>
  /^[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dX]$/.test(id) &&
  "10X98765432"[weighted(id, [7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2]) % 11] === id[17];
