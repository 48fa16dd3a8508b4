import { hostEnd, tailEnd, withoutGluedWords, withoutPunctuation } from "../addresses/extent.js";
import { settleLink } from "../addresses/settle-host.js";
import type { Detector, Page } from "../page.js";
import { endOf, matchAt, standsAt } from "../scan/context.js";
import { Sign } from "../scan/signs.js";

const SCHEME_BEFORE = /(?<=(h[tx]{2}ps?|[a-z][a-z\d+-]{0,20}))/iy;
const USERINFO = /[^\s/?#<>"«»()]{0,200}@/y;
const IPV6 = /\[[\da-f:.]{2,45}\]/iy;
const REST = /[^\s<>"«»]*/y;
/** Schemes that act with no slashes. `tel:` and `mailto:` are left to the phone and email detectors. */
const SLASHLESS =
  /^(?:javascript|vbscript|data|tg|ton|tonsite|skype|viber|whatsapp|magnet|intent|bitcoin|ethereum|facetime|sip|market)$/i;
const ACTION = /:(?:\?\w|[\w.-]{1,64}[?(=#;/]|(?<=javascript:|bitcoin:|ethereum:)\w)/iy;
/** The host goes on past something that a reader would take for its end. */
const ODD_HOST = /[%\\][^\s<>"«»]*/y;

function readWebLink(page: Page, start: number, colon: number): void {
  const { text } = page;
  const slashes = endOf(/:[/\\]+/y, text, colon);
  const from = Math.max(slashes, endOf(USERINFO, text, slashes));
  const bracketed = endOf(IPV6, text, from);
  const host = withoutGluedWords(text.slice(from, hostEnd(text, from))).replace(
    /(?<=\.(?:ru|com|рф))\.[A-ZА-ЯЁ][a-zа-яё]+$/,
    "",
  );
  const end = Math.max(
    tailEnd(text, Math.max(bracketed, from + host.length)),
    endOf(ODD_HOST, text, from + host.length),
  );
  if (end > slashes) {
    settleLink(page, start, end, text.slice(start, end));
  } else if (standsAt(/[^\s.,;:!?)»"]/y, text, slashes)) {
    const rest = endOf(REST, text, slashes);
    settleLink(page, start, rest, text.slice(start, rest));
  }
}

/** Addresses that begin with a scheme. */
export const schemeLinks: Detector = {
  wakesOn: Sign.Scheme,
  find(page) {
    const { text } = page;
    for (const { signs, start: colon, claimed } of page.marks) {
      if (!(signs & Sign.Scheme) || claimed) continue;
      const written = matchAt(SCHEME_BEFORE, text, colon)?.[1];
      if (!written) continue;
      const start = colon - written.length;
      if (/^https?$/i.test(written)) {
        if (standsAt(/:[/\\]/y, text, colon)) readWebLink(page, start, colon);
      } else if (standsAt(/:\/\/\S/y, text, colon) || (SLASHLESS.test(written) && standsAt(ACTION, text, colon))) {
        const end = withoutPunctuation(text, colon, endOf(REST, text, colon));
        // "hxxps://shop[.]com" is how security reports write a web link.
        const address = text.slice(start, end).replace(/^hxxp/i, "http").replaceAll("[.]", ".");
        settleLink(page, start, end, address);
      }
    }
  },
};
