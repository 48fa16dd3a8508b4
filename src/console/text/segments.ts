import type { Span } from "../../check/types.js";

export interface Segment<Mark> {
  start: number;
  text: string;
  /** Empty for plain text. Marks that overlap share one segment. */
  marks: Mark[];
}

export function segments<Mark extends Span>(text: string, marks: readonly Mark[]): Segment<Mark>[] {
  const merged: (Span & { marks: Mark[] })[] = [];
  for (const mark of marks.filter(({ start, end }) => start < end).sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && mark.start < last.end) {
      last.end = Math.max(last.end, mark.end);
      last.marks.push(mark);
    } else merged.push({ start: mark.start, end: mark.end, marks: [mark] });
  }
  const parts: Segment<Mark>[] = [];
  let from = 0;
  for (const { start, end, marks } of merged) {
    parts.push(
      { start: from, text: text.slice(from, start), marks: [] },
      { start, text: text.slice(start, end), marks },
    );
    from = end;
  }
  parts.push({ start: from, text: text.slice(from), marks: [] });
  return parts.filter((part) => part.text !== "");
}
