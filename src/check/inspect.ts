import { findHiddenCharacters } from "./detectors/hidden.js";
import { DETECTORS } from "./detectors/index.js";
import { findTelegramLinks } from "./detectors/telegram-links.js";
import { kindOf } from "./messages.js";
import { type Detector, type Hit, Page, type Setting } from "./page.js";
import { cleanMessage } from "./render/telegram/message.js";
import { verbatim } from "./render/text-builder.js";
import { type Scan, scan } from "./scan/scan.js";
import { Sign } from "./scan/signs.js";
import { closedUp, folded, type View } from "./scan/view.js";

const CLICKABLE = Sign.Dot | Sign.At | Sign.Scheme;
const DISGUISES = Sign.Odd | Sign.Spaced;
const WAKING = DETECTORS.reduce((signs, { wakesOn }) => signs | wakesOn, CLICKABLE);

/** Two readings of one fragment, such as a reader's and Telegram's, make one finding. */
function repeats(hit: Hit, earlier: Hit): boolean {
  if (hit.end > earlier.end || (hit.fault.code !== earlier.fault.code && kindOf(hit.fault.code) === "rule"))
    return false;
  // Everything in a comment or an attribute shares its span.
  return hit.start > earlier.start || hit.end < earlier.end || hit.fault.value === earlier.fault.value;
}

/** Sorts hits by position and drops those that repeat an earlier one of their kind. */
export const distinct = (hits: Hit[]): Hit[] => (hits.length < 2 ? hits : withoutRepeats(hits));

function withoutRepeats(hits: Hit[]): Hit[] {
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
  const found = scan(text);
  if (found.signs & DISGUISES) return inspectDisguised(text, found, setting);
  if (!((found.signs | setting.policy.alwaysWakes) & WAKING)) return [];
  const page = new Page(verbatim(text), found, text, setting, []);
  runDetectors(page);
  if (setting.channel === "telegram" && found.signs & CLICKABLE)
    findTelegramLinks(page.view, setting, page.hits, page.addresses);
  return page.hits;
}

function runDetectors(page: Page): void {
  const signs = page.signs | page.setting.policy.alwaysWakes;
  for (let index = 0; index < DETECTORS.length; index++) {
    const detector = DETECTORS[index] as Detector;
    if (signs & detector.wakesOn) detector.find(page);
  }
}

/** Reads a text with its odd characters folded and its spaced letters closed up. Telegram reads it as it is written. */
function inspectDisguised(text: string, asWritten: Scan, setting: Setting): Hit[] {
  const written = verbatim(text);
  const isOdd = asWritten.signs & Sign.Odd;
  const hits = isOdd ? findHiddenCharacters(text) : [];
  let view: View = isOdd ? folded(written) : written;
  let found = view === written ? asWritten : scan(view.text);
  if (found.signs & Sign.Spaced) {
    const closed = closedUp(view);
    if (closed !== view) found = scan(closed.text);
    view = closed;
  }
  const page = new Page(view, found, text, setting, hits);
  runDetectors(page);
  if (setting.channel === "telegram") {
    const judged = view === written && !isOdd ? page.addresses : [];
    findTelegramLinks(isOdd ? cleanMessage(written) : written, setting, hits, judged);
  }
  return hits;
}
