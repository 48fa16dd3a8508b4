import type { JSX } from "preact";
import type { Draft, Finding } from "../../client/index.js";
import { t } from "../words/language.js";
import { reveal } from "./hidden.js";
import { segments } from "./segments.js";

/** Anyone's words, as text and nothing else, with hidden characters in plain sight. */
export function Text({ children }: { children: string }): JSX.Element {
  return (
    <>
      {reveal(children).map((piece, index) =>
        "text" in piece ? (
          piece.text
        ) : (
          <span key={index} class="unseen" title={t("Невидимые символы", "Hidden characters")}>
            {piece.hidden}
          </span>
        ),
      )}
    </>
  );
}

interface MarkedProps {
  text: string;
  findings: readonly Finding[];
  /** The list that explains the marks: each then carries its number there. */
  numbered?: readonly Finding[];
  /** A finding that points at no words marks all of them. */
  whole?: boolean;
  inserted?: readonly string[] | undefined;
}

/** A phone or card number reads better on one line, and at this length fits any screen. */
const NUMBER = /^[\d ()+-]{1,20}$/;

function Plain({ text, inserted }: { text: string; inserted: readonly string[] }): JSX.Element {
  const spans = inserted.flatMap((value) => {
    const start = text.indexOf(value);
    return start < 0 ? [] : [{ start, end: start + value.length }];
  });
  return (
    <>
      {segments(text, spans).map(({ start, text, marks }) =>
        marks.length === 0 ? (
          <Text key={start}>{text}</Text>
        ) : (
          <ins key={start}>
            <Text>{text}</Text>
          </ins>
        ),
      )}
    </>
  );
}

export function Marked({ text, findings, numbered, whole, inserted = [] }: MarkedProps): JSX.Element {
  const numbers = new Map(numbered?.map((finding, index) => [finding.id, index + 1]));
  const spans = findings.map((one) => (whole && one.start === one.end ? { ...one, start: 0, end: text.length } : one));
  return (
    <>
      {segments(text, spans).map(({ start, text, marks }) =>
        marks.length === 0 ? (
          <Plain key={start} text={text} inserted={inserted} />
        ) : (
          <mark
            key={start}
            class={NUMBER.test(text) ? "unbroken" : undefined}
            title={marks.map(({ message }) => message).join("\n")}
            data-number={numbers.size > 1 ? marks.map((mark) => numbers.get(mark.id)).join(",") : undefined}
          >
            <Text>{text}</Text>
          </mark>
        ),
      )}
    </>
  );
}

const LEAD = 36;
const EXCERPT_LENGTH = 240;

/** A draft's text from just before its first finding, for a list. */
export function Excerpt({ draft }: { draft: Pick<Draft, "text" | "findings"> }): JSX.Element {
  const { text } = draft;
  const findings = draft.findings.filter((one) => one.text !== "" && text.slice(one.start, one.end) === one.text);
  const lead = Math.max(0, (findings[0]?.start ?? 0) - LEAD);
  const from = lead > LEAD / 2 ? text.lastIndexOf(" ", lead) + 1 : 0;
  const part = text.slice(from, from + EXCERPT_LENGTH).toWellFormed();
  const moved = findings.map((one) => ({ ...one, start: one.start - from, end: one.end - from }));
  return (
    <>
      {from > 0 && "…"}
      <Marked text={part} findings={moved} />
      {from + EXCERPT_LENGTH < text.length && "…"}
    </>
  );
}
