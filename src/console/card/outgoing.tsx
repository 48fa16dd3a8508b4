import { Paperclip } from "lucide-preact";
import type { JSX } from "preact";
import type { Draft, Finding } from "../../client/index.js";
import type { Texts } from "../state/edits.js";
import { Editor } from "../text/editor.js";
import { Marked, Text } from "../text/text.js";
import { fileSize, number } from "../words/format.js";
import { t } from "../words/language.js";
import { fieldName, formatName } from "../words/names.js";

type Field = Draft["fields"][number];

/** Every leaf of a value as text, by its dotted path. */
export function leaves(value: unknown, path: string[] = []): [path: string, text: string][] {
  const children = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (children.length > 0) return children.flatMap(([key, child]) => leaves(child, [...path, key]));
  return path.length > 0 ? [[path.join("."), typeof value === "string" ? value : JSON.stringify(value)]] : [];
}

export function Parameters({ of, findings = [] }: { of: unknown; findings?: readonly Finding[] }): JSX.Element {
  return (
    <dl class="parameters">
      {leaves(of).map(([path, text], index) => (
        <div key={index}>
          <dt>
            <Text>{path}</Text>
          </dt>
          <dd>
            <Marked text={text} findings={findings.filter(({ field }) => field === path)} numbered={findings} whole />
          </dd>
        </div>
      ))}
    </dl>
  );
}

interface Props {
  draft: Pick<Draft, "fields"> & Partial<Pick<Draft, "attachments">>;
  findings: readonly Finding[];
  /** In place of the stored texts. */
  texts?: Texts | undefined;
  /** What a fix put in. */
  inserted?: readonly string[];
  /** Given, the fields that can be edited are. */
  onEdit?: ((texts: Texts) => void) | undefined;
}

/** Each part of the message that reaches a reader, with the findings marked in it. */
export function Outgoing({ draft, findings, texts = {}, inserted, onEdit }: Props): JSX.Element {
  const fields = draft.fields.filter(({ type }) => type !== "problem");
  const first = fields.find(({ editable }) => editable);

  function show(field: Field): JSX.Element {
    const { name, type, format = "plain", maxLength, editable } = field;
    const text = texts[name] ?? field.text;
    const own = findings.filter((finding) => finding.field === name);
    const caption = [
      fields.length > 1 || type !== "text" ? fieldName(field) : "",
      format === "plain" ? "" : formatName(format),
    ];
    return (
      <div key={name} class="part">
        {caption.some(Boolean) && <small>{caption.filter(Boolean).join(" · ")}</small>}
        {onEdit && editable ? (
          <>
            <Editor
              label={fieldName(field)}
              value={text}
              findings={own}
              focused={field === first}
              onChange={(value) => onEdit({ ...texts, [name]: value })}
            />
            {maxLength !== undefined && format === "plain" && (
              <small class="length">
                {number(text.length)} / {number(maxLength)}
              </small>
            )}
          </>
        ) : (
          <p class={type === "text" ? "lines" : "lines mono"}>
            {text === "" ? (
              <span class="muted">{t("(пусто)", "(empty)")}</span>
            ) : (
              <Marked text={text} findings={own} inserted={inserted} numbered={findings} whole={type !== "text"} />
            )}
          </p>
        )}
      </div>
    );
  }

  return (
    <div class={onEdit ? "message editing" : "message"}>
      {fields.map(show)}
      {draft.attachments?.map(({ name, fileName, contentType, size, sha256 }) => (
        <div key={name} class="part row muted">
          <Paperclip aria-hidden="true" />
          <span>
            <Text>{`${fileName} · ${contentType} · ${fileSize(size)}`}</Text>
            <br />
            <small class="mono">SHA-256 {sha256}</small>
          </span>
        </div>
      ))}
    </div>
  );
}

/** A draft as it is stored: a message's parts, or a tool call's real parameters. */
export function Stored({ draft, findings }: { draft: Draft; findings: readonly Finding[] }): JSX.Element {
  if (draft.channel !== "action") return <Outgoing draft={draft} findings={findings} />;
  return (
    <div class="message">
      <Parameters of={draft.payload} findings={findings} />
      {Object.keys(draft.payload).length === 0 && <p class="muted">{t("Без параметров", "No parameters")}</p>}
    </div>
  );
}
