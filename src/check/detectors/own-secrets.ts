import type { Detector } from "../page.js";
import { ANY_TEXT } from "../scan/signs.js";

/** The shop's own credentials, whatever their shape, even with spaces or line breaks put into them. */
export const ownSecrets: Detector = {
  wakesOn: ANY_TEXT,
  find(page) {
    const { text } = page;
    for (const secret of page.setting.policy.secrets) {
      for (
        let start = text.indexOf(secret[0] as string);
        start >= 0;
        start = text.indexOf(secret[0] as string, start + 1)
      ) {
        let end = start;
        let matched = 0;
        for (; matched < secret.length && end - start < 3 * secret.length; end++) {
          if (text[end] === secret[matched]) matched++;
          else if (!(text.charCodeAt(end) <= 32)) break;
        }
        if (matched < secret.length) continue;
        page.settle(start, end, { code: "secret.own" });
        start = end - 1;
      }
    }
  },
};
