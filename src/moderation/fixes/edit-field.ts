import { render } from "../../check/render/index.js";
import type { Field, Finding, Format, Span } from "../../check/types.js";
import { cutFragment } from "./fragment.js";
import { applyCuts, linkAround, removeSource, splice, visibleSpan, withEmptyMarkup } from "./markup.js";
import { cutSentence } from "./sentence.js";

export type Change = { method: "fragment" | "sentence" } | { method: "replace"; with: string };

export interface Edited {
  text: string;
  /** What is left is certain to read well. */
  sure: boolean;
}

const withScheme = (address: string): string => (/^https?:/.test(address) ? address : `https://${address}`);

const DIRECTION_MARKS = /[\u202a-\u202e\u2066-\u2069]/;

/** Words that lead up to an image go with it. A stand-in gives it a place in the visible text to cut at. */
function withoutImage(draft: string, format: Format, markup: Span): string {
  const image = withEmptyMarkup(draft, markup, format);
  if (!/[:：]$/.test(draft.slice(0, image.start).trimEnd())) return removeSource(draft, image);
  const marked = splice(draft, image, /^[.!?]/.test(draft.slice(image.end)) ? "0" : "0?");
  const rendered = render(marked, format);
  const span = visibleSpan(rendered, { start: image.start, end: image.start + 1 });
  return span ? applyCuts(marked, format, rendered, cutSentence(rendered.text, span)) : removeSource(draft, image);
}

/** A field's text with one finding dealt with, or undefined if this change cannot do that. */
export function editField(field: Field, finding: Finding, change: Change): Edited | undefined {
  const replacement = change.method === "replace" ? change.with : undefined;
  // An empty address removes the button or preview that had it.
  if (field.type === "url") return { text: replacement ? withScheme(replacement) : "", sure: true };
  if (field.type !== "text") return undefined;
  const { text: draft, format = "plain" } = field;
  // The marks that end an override are no finding alone, and mean nothing without it.
  if (finding.code === "hidden.direction" && DIRECTION_MARKS.test(finding.text)) {
    return { text: draft.replace(new RegExp(DIRECTION_MARKS, "g"), ""), sure: true };
  }
  if (finding.kind === "hidden") return { text: removeSource(draft, finding), sure: true };

  const rendered = render(draft, format);
  const shown = visibleSpan(rendered, finding);
  const target = shown
    ? undefined
    : rendered.targets.find(({ span }) => span.start < finding.end && finding.start < span.end);
  if (target && replacement) return { text: splice(draft, target.span, withScheme(replacement)), sure: true };
  const span = shown ?? (target?.label && target.label.end > target.label.start ? target.label : undefined);
  if (target && (!span || change.method === "fragment")) {
    const link = linkAround(draft, target.span);
    return (
      link && { text: link.label ? splice(draft, link, link.label) : withoutImage(draft, format, link), sure: !span }
    );
  }
  if (!span) return { text: removeSource(draft, finding), sure: false };

  if (replacement) {
    const insert = /^https?:/i.test(finding.text) ? withScheme(replacement) : replacement;
    return { text: applyCuts(draft, format, rendered, [{ ...span, insert }]), sure: true };
  }
  const { cuts, sure } =
    change.method === "fragment"
      ? cutFragment(rendered.text, span)
      : { cuts: cutSentence(rendered.text, span), sure: true };
  return { text: applyCuts(draft, format, rendered, cuts), sure };
}
