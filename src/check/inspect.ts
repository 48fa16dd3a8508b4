import { findHiddenCharacters } from "./detectors/hidden.js";
import { DETECTORS } from "./detectors/index.js";
import { findTelegramLinks } from "./detectors/telegram-links.js";
import { kindOf } from "./messages.js";
import { type Hit, Page, type Setting } from "./page.js";
import { cleanMessage } from "./render/telegram/message.js";
import { verbatim } from "./render/text-builder.js";
import { scan } from "./scan/scan.js";
import { Sign } from "./scan/signs.js";
import { closedUp, folded, type View } from "./scan/view.js";

const CLICKABLE = Sign.Dot | Sign.At | Sign.Scheme | Sign.Odd | Sign.Spaced;

/** Two readings of one fragment, such as a reader's and Telegram's, make one finding. */
function repeats(hit: Hit, earlier: Hit): boolean {
  if (hit.end > earlier.end || (hit.fault.code !== earlier.fault.code && kindOf(hit.fault.code) === "rule"))
    return false;
  // Everything in a comment or an attribute shares its span.
  return hit.start > earlier.start || hit.end < earlier.end || hit.fault.value === earlier.fault.value;
}

/** Sorts hits by position and drops those that repeat an earlier one of their kind. */
export function distinct(hits: Hit[]): Hit[] {
  if (hits.length < 2) return hits;
  const last = new Map<string, Hit>();
  return hits
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter((hit) => {
      const kind = kindOf(hit.fault.code);
      const earlier = last.get(kind);
      if (earlier && repeats(hit, earlier)) return false;
      last.set(kind, hit);
      return true;
    });
}

/** Everything that holds a text as a reader sees it, with offsets into that text. */
export function inspect(text: string, setting: Setting): Hit[] {
  const written = verbatim(text);
  let view: View = written;
  let found = scan(text);
  const { signs } = found;
  const hits = signs & Sign.Odd ? findHiddenCharacters(text) : [];
  if (signs & Sign.Odd) view = folded(view);
  if (view !== written) found = scan(view.text);
  if (found.signs & Sign.Spaced) {
    const closed = closedUp(view);
    if (closed !== view) found = scan(closed.text);
    view = closed;
  }

  const page = new Page(view, found, text, setting, hits);
  for (const detector of DETECTORS) if (found.signs & detector.wakesOn) detector.find(page);

  if (setting.channel === "telegram" && signs & CLICKABLE) {
    const judged = view === written && !(signs & Sign.Odd) ? page.addresses : [];
    findTelegramLinks(signs & Sign.Odd ? cleanMessage(written) : written, setting, hits, judged);
  }
  return hits;
}
