import { render } from "../../check/render/index.js";
import type { Field, Finding } from "../../check/types.js";
import { cutFragment } from "./fragment.js";
import { applyCuts, removeSource, splice, unlink, visibleSpan } from "./markup.js";
import { cutSentence } from "./sentence.js";

export type Change = { method: "fragment" | "sentence" } | { method: "replace"; with: string };

export interface Edited {
  text: string;
  /** What is left is certain to read well. */
  sure: boolean;
}

const withScheme = (address: string): string => (/^https?:/.test(address) ? address : `https://${address}`);

/** A field's text with one finding dealt with, or undefined if this change cannot do that. */
export function editField(field: Field, finding: Finding, change: Change): Edited | undefined {
  const replacement = change.method === "replace" ? change.with : undefined;
  // An empty address removes the button or preview that had it.
  if (field.type === "url") return { text: replacement ? withScheme(replacement) : "", sure: true };
  if (field.type !== "text") return undefined;
  const { text: draft, format = "plain" } = field;
  if (finding.kind === "hidden") return { text: removeSource(draft, finding), sure: true };

  const rendered = render(draft, format);
  const shown = visibleSpan(rendered, finding);
  const target = shown
    ? undefined
    : rendered.targets.find(({ span }) => span.start < finding.end && finding.start < span.end);
  if (target && replacement) return { text: splice(draft, target.span, withScheme(replacement)), sure: true };
  const span = shown ?? (target?.label && target.label.end > target.label.start ? target.label : undefined);
  if (target && (!span || change.method === "fragment")) {
    const text = unlink(draft, target.span);
    return text === undefined ? undefined : { text, sure: !span };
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
