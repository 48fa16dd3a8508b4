import { faultsOfTarget } from "./addresses/targets.js";
import { findHiddenCharacters } from "./detectors/hidden.js";
import { inspect } from "./inspect.js";
import { kindOf } from "./messages.js";
import type { Hit, Setting } from "./page.js";
import { type Rendered, render } from "./render/index.js";
import { sameSpan } from "./render/text-builder.js";
import type { ChannelName, Format } from "./types.js";
import { COMMON_ZONES, DOUBTFUL_ZONES } from "./words/hosts.js";

/** The longest usual reply. Ozon documents a limit only for answers to questions. */
const USUAL_LIMITS: Record<ChannelName, number> = {
  telegram: 4096,
  wb: 5000,
  ozon: 3000,
  yandex: 4096,
  web: Number.POSITIVE_INFINITY,
};

/** Enough of the previous message for any contact that was cut in two. */
const OVERLAP = 200;

const MAY_HIDE = /[\u200b-\u200f\u202a-\u202e\u2060-\u206f\udb40]/;

export interface Draft {
  text: string;
  format?: Format | undefined;
  maxLength?: number | undefined;
  before?: string | undefined;
  vouched?: readonly string[] | undefined;
}

/** A cut inside an address leaves its punctuation on one side, as in "shop." and "com". */
function continuesAddress(tail: string, head: string): boolean {
  if (/^[.@_/-]\w/.test(head) || /(?:@|\w[/_-])$/.test(tail)) return true;
  const zone = /^[a-zа-яё]+/.exec(head)?.[0] ?? "";
  return (
    /[^\s.]\.$/.test(tail) &&
    (!head.includes(" ") || (COMMON_ZONES.has(zone) && !DOUBTFUL_ZONES.has(zone))) &&
    zone !== ""
  );
}

/** Adds to a text's own hits what it completes when it is read straight after the previous message. */
function withSeam(hits: Hit[], before: string, text: string, setting: Setting): Hit[] {
  const tail = before.slice(-OVERLAP).trimEnd();
  const head = text.slice(0, 2 * OVERLAP);
  const lead = continuesAddress(tail, head) ? tail : `${tail} `;
  const seam = inspect(lead + head, setting).filter(
    ({ start, end }) => end > lead.length && start < lead.length + OVERLAP / 2,
  );
  // A contact that began before replaces whatever its second half was taken for.
  const completed = Math.max(0, ...seam.filter(({ start }) => start < lead.length).map(({ end }) => end - lead.length));
  return seam
    .map(({ start, end, fault }) => ({ start: Math.max(0, start - lead.length), end: end - lead.length, fault }))
    .concat(hits.filter(({ end, fault }) => end > completed || kindOf(fault.code) === "secret"));
}

/** What markup carries apart from the visible text. */
function inspectMarkup({ text: draft, vouched }: Draft, { targets, asides, error }: Rendered, setting: Setting): Hit[] {
  // Rendering may have dropped characters that are in the draft.
  const hits = MAY_HIDE.test(draft) ? findHiddenCharacters(draft) : [];
  if (error) hits.push({ ...error.span, fault: { code: "rule.markup", params: { reason: error.reason } } });
  for (const { kind, url, span } of targets) {
    if (vouched?.includes(url)) continue;
    for (const fault of faultsOfTarget(kind, url, setting)) hits.push({ start: span.start, end: span.end, fault });
  }
  for (const { kind, text, span } of asides) {
    if (kind !== "attribute") hits.push({ ...span, fault: { code: `hidden.${kind}` } });
    for (const { fault } of inspect(text, setting)) hits.push({ ...span, fault });
  }
  return hits;
}

/** Everything that holds a draft in any format, with offsets into the draft. */
export function inspectDraft(input: Draft, setting: Setting): Hit[] {
  const { text: draft, format = "plain", maxLength, before } = input;
  const rendered = format === "plain" ? undefined : render(draft, format);
  const text = rendered?.text ?? draft;
  let hits = inspect(text, setting);
  if (before) hits = withSeam(hits, before, text, setting);
  const limit = maxLength ?? USUAL_LIMITS[setting.channel];
  if (text.length > limit) {
    // The platforms count characters, and an emoji is two UTF-16 units.
    const characters = [...text];
    const start = characters.slice(0, limit).join("").length;
    const params = { length: characters.length, limit };
    if (characters.length > limit) hits.push({ start, end: text.length, fault: { code: "rule.too-long", params } });
  }
  // A draft with no markup in it is as good as plain.
  if (!rendered || (rendered.origin === sameSpan && !rendered.error)) return hits;
  for (const hit of hits) ({ start: hit.start, end: hit.end } = rendered.origin(hit.start, hit.end));
  return hits.concat(inspectMarkup(input, rendered, setting));
}
