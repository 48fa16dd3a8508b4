import { hostAt, localBefore } from "../addresses/extent.js";
import { settleEmail, settleIfMailed } from "../addresses/settle-host.js";
import type { Detector, Page } from "../page.js";
import { matchAt } from "../scan/context.js";
import { ANY_AT, type Mark, Sign } from "../scan/signs.js";
import { MAIL_SERVICES } from "../words/hosts.js";

const SERVICE_AFTER = /([ \])}>]{0,3})([a-zа-яё]{2,10})(?![\wа-яё-]|\.[a-zа-яё])/iy;

function readPlain(page: Page, at: number): boolean {
  const { text } = page;
  const host = hostAt(text, at + 1);
  // "logo@2x.png" is a picture, and "3@4.50" a price.
  if (!/\.[^\d.][^.]+$/.test(host) || /^\dx\.(?:png|jpe?g|webp|svg|gif)$/.test(host)) return false;
  const name = localBefore(text, at);
  if (name) settleEmail(page, name.start, at + 1 + host.length, `${name.local}@${host}`);
  return name !== undefined;
}

function read(page: Page, { signs, start, end }: Mark): void {
  if (signs & Sign.At && readPlain(page, start)) return;
  const { 0: all = "", 1: gap = "", 2: service = "" } = matchAt(SERVICE_AFTER, page.text, end) ?? [];
  if (MAIL_SERVICES.has(service.toLowerCase())) settleIfMailed(page, end + gap.length, end + all.length, service);
}

/** Addresses with a plain "@", and those that name a mail service with no zone. The link detectors find the rest. */
export const emails: Detector = { wakesOn: ANY_AT, find: (page) => page.each(ANY_AT, read) };
