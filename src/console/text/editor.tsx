import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Finding } from "../../client/index.js";
import { segments } from "./segments.js";

interface Props {
  label: string;
  value: string;
  /** Possibly of a slightly older text: only those that still fit it are marked. */
  findings: readonly Finding[];
  onChange(value: string): void;
  focused?: boolean;
  placeholder?: string;
}

/** A textarea cannot mark its text, so it lies over a copy that can. The copy also gives it its height. */
export function Editor({ label, value, findings, onChange, focused, placeholder }: Props): JSX.Element {
  const area = useRef<HTMLTextAreaElement>(null);
  const marks = findings.filter(({ start, end, text }) => value.slice(start, end) === text);
  useLayoutEffect(() => {
    if (focused) area.current?.focus();
  }, [focused]);
  return (
    <div class="editor">
      <div aria-hidden="true">
        {segments(value, marks).map(({ start, text, marks }) =>
          marks.length ? <mark key={start}>{text}</mark> : text,
        )}
        {"\n"}
      </div>
      <textarea
        ref={area}
        aria-label={label}
        placeholder={placeholder}
        value={value}
        rows={1}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </div>
  );
}
