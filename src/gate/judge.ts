import type { DraftChannel, Outgoing } from "../channels/channel.js";
import type { Field, Finding } from "../check/types.js";
import { valueAt, withValueAt } from "../json.js";
import { type Content, type Draft, findingId } from "./draft.js";
import { channelOf, type Lists, type Shop } from "./gate.js";
import { GRAVE_KINDS } from "./grave.js";
import { Refusal } from "./refusal.js";

export function fieldsOf(channel: DraftChannel, content: Omit<Content, "findings">): readonly Field[] {
  const fields = channelOf(channel).fields(content);
  return content.problems?.length ? [...fields, ...content.problems] : fields;
}

export function judge(lists: Lists, channel: DraftChannel, content: Omit<Content, "findings">): readonly Finding[] {
  const context = { channel: channel === "action" ? "web" : channel, source: content.source };
  return lists.firewall.checkFields(fieldsOf(channel, content), context).findings;
}

/** A finding with its own wording stands for something that was not, or could not be, checked. */
const holdsWhenWatching = ({ kind, code, wording }: Finding): boolean =>
  GRAVE_KINDS.includes(kind) || wording !== undefined || code === "rule.check-failed";

/** The findings that keep this content from going out. */
export function blocking(shop: Shop, channel: DraftChannel, { findings, waived }: Content): readonly Finding[] {
  if (findings.length === 0) return findings;
  const watched = channel !== "action" && shop.config.watch.includes(channel);
  const excused = new Set(waived);
  return findings.filter((finding) => !excused.has(findingId(finding)) && (!watched || holdsWhenWatching(finding)));
}

export const mainField = (fields: readonly Field[]): Extract<Field, { type: "text" }> | undefined =>
  fields.find((field) => field.type === "text");

/** The message with one field rewritten, or undefined if that field cannot be edited. */
export function rewrite(channel: DraftChannel, message: Outgoing, field: Field, text: string): Outgoing | undefined {
  const { edit } = channelOf(channel);
  if (edit) return edit(message, field.name, text);
  const editable =
    (field.type === "text" || field.type === "url") && typeof valueAt(message.payload, field.name) === "string";
  return editable ? { ...message, payload: withValueAt(message.payload, field.name, text) } : undefined;
}

export interface Edits {
  /** The main field's new text. */
  text?: string | undefined;
  /** New texts by field name. */
  fields?: Readonly<Record<string, string>> | undefined;
}

/** The draft's content with a person's edits, not yet judged; the same object if they change nothing. */
export function applyEdits({ channel, content }: Draft, edits: Edits): Content {
  const fields = channelOf(channel).fields(content);
  const texts = new Map(Object.entries(edits.fields ?? {}));
  if (edits.text !== undefined) {
    if (!edits.text.trim())
      throw new Refusal(400, "input.invalid", "text is empty. Reject the draft instead.", { field: "text" });
    texts.set(mainField(fields)?.name ?? "text", edits.text);
  }
  for (const name of texts.keys()) {
    if (!fields.some((field) => field.name === name)) throw notEditable(name);
  }

  let edited = content;
  // From the last field back, because an edit that removes a list's item renames the ones after it.
  for (const field of fields.toReversed()) {
    const text = texts.get(field.name);
    texts.delete(field.name);
    if (text === undefined || text === (field.type === "text" ? field.text : field.type === "url" && field.url))
      continue;
    const message = rewrite(channel, edited, field, text);
    if (!message) throw notEditable(field.name);
    edited = { ...edited, ...message };
  }
  return edited;
}

const notEditable = (field: string): Refusal =>
  new Refusal(400, "input.invalid", `The draft has no editable field "${field}".`, { field });
