import { hostAt, tailEnd, withoutPunctuation } from "../addresses/extent.js";
import { settleLink } from "../addresses/settle-host.js";
import type { Detector, Page } from "../page.js";
import { endOf, isAt, matchAt, standsAt } from "../scan/context.js";
import { type Mark, Sign } from "../scan/signs.js";

const SCHEME_BEFORE = /(?<=(h[tx]{2}ps?|[a-z][a-z\d+-]{0,20}))/iy;
const USERINFO = /[^\s/?#<>"«»()]{0,200}@/y;
const IPV6 = /\[[\da-f:.]{2,45}\]/iy;
const REST = /[^\s<>"«»]*/y;
/** Schemes that act with no slashes. `tel:` and `mailto:` are left to the phone and email detectors. */
const SLASHLESS =
  /^(?:javascript|vbscript|data|tg|ton|tonsite|skype|viber|whatsapp|magnet|intent|bitcoin|ethereum|facetime|sip|market)$/i;
const ACTION = /:(?:\?\w|[\w.-]{1,64}[?(=#;/]|(?<=javascript:|bitcoin:|ethereum:)\w)/iy;

function readWebLink(page: Page, start: number, colon: number): void {
  const { text } = page;
  const slashes = endOf(/:[/\\]+/y, text, colon);
  const from = page.signs & Sign.At ? Math.max(slashes, endOf(USERINFO, text, slashes)) : slashes;
  const host = from + hostAt(text, from).length;
  let end = tailEnd(text, isAt(text, from, "[") ? Math.max(host, endOf(IPV6, text, from)) : host);
  // The host goes on past something that a reader would take for its end.
  if (isAt(text, host, "%\\")) end = Math.max(end, endOf(REST, text, host));
  if (end > slashes) {
    settleLink(page, start, end, text.slice(start, end));
  } else if (standsAt(/[^\s.,;:!?)»"]/y, text, slashes)) {
    const rest = endOf(REST, text, slashes);
    settleLink(page, start, rest, text.slice(start, rest));
  }
}

function read(page: Page, { start: colon }: Mark): void {
  const { text } = page;
  const written = matchAt(SCHEME_BEFORE, text, colon)?.[1];
  if (!written) return;
  const start = colon - written.length;
  if (/^https?$/i.test(written)) {
    if (isAt(text, colon + 1, "/\\")) readWebLink(page, start, colon);
  } else if (standsAt(/:\/\/\S/y, text, colon) || (SLASHLESS.test(written) && standsAt(ACTION, text, colon))) {
    const end = withoutPunctuation(text, colon, endOf(REST, text, colon));
    // "hxxps://shop[.]com" is how security reports write a web link.
    const address = text.slice(start, end).replace(/^hxxp/i, "http").replaceAll("[.]", ".");
    settleLink(page, start, end, address);
  }
}

/** Addresses that begin with a scheme. */
export const schemeLinks: Detector = { wakesOn: Sign.Scheme, find: (page) => page.each(Sign.Scheme, read) };
