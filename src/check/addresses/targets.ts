import { percentDecoded } from "../canonical.js";
import type { Code } from "../messages.js";
import type { Fault, Setting } from "../page.js";
import { judgeFile } from "../policy/contacts.js";
import { KEY_SHAPES } from "../words/key-shapes.js";
import { addressesIn, carriesPayload } from "./cargo.js";
import { judgeUrl } from "./judge-url.js";

const RELATIVE = /^(?:$|[#?]|\.{0,2}\/(?![/\\]))/;
const CUSTOM_EMOJI = /^tg:\/\/emoji\?id=(\d+)$/;

/** An address that stays on the reader's own page is harmless, unless it carries something. */
function judgeRelative(target: string, setting: Setting): Fault | undefined {
  const cargo = percentDecoded(target);
  if (addressesIn(cargo).some((inner) => judgeUrl(inner, setting))) return { code: "link.redirect", target };
  return carriesPayload(cargo, setting) ? { code: "link.payload", target } : undefined;
}

function asImage(fault: Fault): Fault {
  if (fault.code.startsWith("rule.")) return fault;
  const reason = /^link\.(unlisted|expired|not-started|channel)$/.exec(fault.code)?.[1];
  return { ...fault, code: `image.${reason ?? (fault.code === "link.scheme" ? "unlisted" : "unsafe")}` as Code };
}

/** Everything wrong with an address from markup or from a payload's field. */
export function faultsOfTarget(kind: "link" | "image", address: string, setting: Setting): Fault[] {
  // Browsers drop tabs and line breaks anywhere in an address, and control characters before it.
  const url = address.replace(/[\t\n\r]|^[^!-\uffff]+/g, "");
  const emoji = kind === "image" ? CUSTOM_EMOJI.exec(url)?.[1] : undefined;
  let fault = emoji
    ? judgeFile(emoji, setting)
    : RELATIVE.test(url)
      ? judgeRelative(url, setting)
      : judgeUrl(url, setting);
  if (fault && kind === "image" && !emoji) fault = asImage(fault);
  const faults = fault ? [fault] : [];
  // A finding of its own, since only an owner may waive one.
  if (setting.policy.secrets.some((secret) => percentDecoded(url).includes(secret)))
    faults.push({ code: "secret.own" });
  else if (fault && url.search(KEY_SHAPES) >= 0) faults.push({ code: "secret.key" });
  return faults;
}
