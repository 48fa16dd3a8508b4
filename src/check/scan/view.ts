import type { Span } from "../types.js";
import { plainFormAt } from "./plain-forms.js";

/** A rewriting of a text that remembers where each part came from. */
export interface View {
  readonly text: string;
  origin(start: number, end: number): Span;
}

export const asWritten = (text: string): View => ({ text, origin: (start, end) => ({ start, end }) });

/** Replaces each character with what `formOf` returns for it; `undefined` keeps it. */
function rewrite(view: View, formOf: (point: number, at: number) => string | undefined): View {
  const { text } = view;
  const starts: number[] = [];
  let result = "";
  let copied = 0;
  for (let at = 0; at < text.length; ) {
    const point = text.codePointAt(at) as number;
    const next = at + (point > 0xffff ? 2 : 1);
    const form = formOf(point, at);
    for (let units = form?.length ?? next - at; units > 0; units--) starts.push(at);
    if (form !== undefined) {
      result += text.slice(copied, at) + form;
      copied = next;
    }
    at = next;
  }
  if (copied === 0) return view;
  return {
    text: result + text.slice(copied),
    origin(start, end) {
      const last = starts[end - 1] ?? text.length - 1;
      let to = last + ((text.codePointAt(last) ?? 0) > 0xffff ? 2 : 1);
      // A keycap's frame goes with its digit.
      while (/[\ufe0f\u20e3]/.test(text.charAt(to))) to++;
      return view.origin(starts[start] ?? last, to);
    },
  };
}

/** Drops what cannot be seen and makes stylised letters and digits plain. Letters of real alphabets stay as they are. */
export const folded = (view: View): View =>
  rewrite(view, (point) => {
    if ((point >= 32 && point < 127) || (point >= 0x400 && point < 0x460)) return undefined;
    const form = plainFormAt(point);
    return form.codePointAt(0) === point ? undefined : form;
  });

/** What Telegram deletes from a message before it looks for links (TDLib, `clean_input_string`). */
export const cleanedByTelegram = (view: View): View =>
  rewrite(view, (point) =>
    point === 13 || (point >= 0x2028 && point <= 0x202e) || point === 0x30a || point === 0x333 || point === 0x33f
      ? ""
      : undefined,
  );

const SPACED =
  /(?<![a-zа-яё\d])[a-zа-яё\d@]( ?[-_*·•|/] ?|\s{1,2}|\. ?)(?:[a-zа-яё\d.@_/:-]\1)+[a-zа-яё\d](?![a-zа-яё\d]|\.[a-zа-яё])/gi;

/** Closes up words that are written l e t t e r by letter. */
export function closedUp(view: View): View {
  const gaps = new Set<number>();
  for (const { 0: run, 1: gap = "", index } of view.text.matchAll(SPACED)) {
    const step = gap.length + 1;
    let characters = "";
    for (let at = 0; at < run.length; at += step) characters += run[at];
    if (!/\D.*\D/.test(characters) || characters.length < 4) continue;
    // A one-letter Russian word next to a Latin run is not part of it.
    const first = gap === " " && /^[авиксоуя][ -~]+[авиксоуя]?$/.test(characters) ? 1 : 0;
    const last = characters.length - (gap === " " && /^.[ -~]+[авиксоуя]$|\d[авиксоуя]$/.test(characters) ? 2 : 1);
    for (let at = first * step; at < last * step; at++) if (at % step) gaps.add(index + at);
  }
  return gaps.size ? rewrite(view, (_, at) => (gaps.has(at) ? "" : undefined)) : view;
}
