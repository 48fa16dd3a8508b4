import { canonicalEmail } from "../canonical.js";
import type { Page } from "../page.js";
import { judgeEmail } from "../policy/contacts.js";
import { matchAt } from "../scan/context.js";
import { BEFORE_AT, MAIL_CUES } from "../words/addresses.js";
import { MAIL_SERVICES } from "../words/hosts.js";
import { AT_BEFORE, localBefore } from "./extent.js";
import { judgeUrl } from "./judge-url.js";

export function settleEmail(page: Page, start: number, end: number, address: string): void {
  page.settle(start, end, judgeEmail(canonicalEmail(address) ?? address.toLowerCase(), page.setting));
  if (address.length === end - start) page.noteAddress(start, end);
}

/** Settles a host as an email address if a name and a spelled or spaced "@" lead up to it. */
export function settleIfMailed(page: Page, start: number, end: number, host: string): boolean {
  const { text } = page;
  const [, joint, sign = ""] = matchAt(AT_BEFORE, text, start) ?? [];
  const name = joint && localBefore(text, start - joint.length);
  if (!name) return false;
  // "Пишите @shop.name" is an account.
  if (joint === " @" && !/[a-z]/i.test(name.local)) return false;
  if (sign === "at") {
    // "Find us at shop.com" is a link.
    const isMailbox =
      /[._\d]/.test(name.local) ||
      MAIL_SERVICES.has(host.split(".", 1)[0] as string) ||
      (!BEFORE_AT.has(name.local.toLowerCase()) &&
        (MAIL_CUES.precedes(text, name.start) ||
          (/(?:\b(?:to|at|is|on|us)|:) $/i.test(text.slice(Math.max(0, name.start - 5), name.start)) &&
            MAIL_CUES.within(text, name.start - 60, name.start))));
    if (!isMailbox || !/[a-z]/i.test(name.local)) return false;
  }
  settleEmail(page, name.start, end, `${name.local}@${host}`);
  return true;
}

/** Settles a span as a link to an address. */
export function settleLink(page: Page, start: number, end: number, address: string): void {
  let fault = judgeUrl(address, page.setting);
  if (!fault && page.written !== page.text && address === page.text.slice(start, end)) {
    // Folding made an accented or stylised host look listed, but a browser would open it as it is written.
    const span = page.view.origin(start, end);
    const written = page.written.slice(span.start, span.end);
    if (!/\s/.test(written)) fault = judgeUrl(written, page.setting);
  }
  page.settle(start, end, fault);
  if (address.length === end - start && !address.includes("@")) page.noteAddress(start, end);
}
