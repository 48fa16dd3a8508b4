import { isObject, type Json, type JsonObject, valueAt, withValueAt } from "../../json.js";
import type { Outgoing } from "../channel.js";
import { FILE_NAME, partsOf, type TextField } from "./fields.js";
import { ATTACH } from "./message.js";

const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf(".")));

/** Takes the value out of `payload`, and with it any row, keyboard or list that it leaves empty. */
function remove(payload: JsonObject, path: string): void {
  const above = parentOf(path);
  const parent = above === "" ? payload : (valueAt(payload, above) as Json[] | JsonObject);
  const key = path.slice(above === "" ? 0 : above.length + 1);
  if (Array.isArray(parent)) parent.splice(Number(key), 1);
  else delete parent[key];
  if (Array.isArray(parent) ? parent.length === 0 : key.endsWith("keyboard")) remove(payload, above);
}

/** Entities follow their words: those around a change stretch with it, and those whose words are gone are dropped. */
function moveEntities(entities: Json[], old: string, text: string): Json[] {
  const shortest = Math.min(old.length, text.length);
  let head = 0;
  let tail = 0;
  while (head < shortest && old[head] === text[head]) head++;
  while (tail < shortest - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const changeEnd = old.length - tail;
  const growth = text.length - old.length;

  return entities.filter(isObject).flatMap((entity) => {
    const start = Number(entity.offset);
    const end = start + Number(entity.length);
    const at = (from: number, to: number): Json[] =>
      to > from ? [{ ...entity, offset: from, length: to - from }] : [];
    if (end <= head) return at(start, end);
    if (start >= changeEnd) return at(start + growth, end + growth);
    if (start <= head && end >= changeEnd) return at(start, end + growth);
    // Between two separate changes its words may have survived whole.
    const words = old.slice(start, end);
    const found = text.indexOf(words, Math.min(start, head));
    if (found >= 0 && found < changeEnd + growth) return at(found, found + words.length);
    return start < head ? at(start, head) : at(changeEnd + growth, end + growth);
  });
}

function renameFile(message: Outgoing, { name, text: old }: TextField, text: string): Outgoing {
  const reference = valueAt(message.payload, name.slice(0, -FILE_NAME.length));
  const attachments = message.attachments.map((file) =>
    ATTACH + file.name === reference ? { ...file, fileName: (text || "file") + file.fileName.slice(old.length) } : file,
  );
  return { ...message, attachments };
}

/** A moderator's edit. An empty text removes the button, hidden link or preview that the field stands for. */
export function editField(message: Outgoing, name: string, text: string): Outgoing | undefined {
  const { field, rule, removes } = partsOf(message).find((part) => part.field.name === name) ?? {};
  if (field?.type !== "text" && field?.type !== "url") return undefined;

  if (text.trim() === "" && removes) {
    // With no options at all, Telegram would preview the first link in the text instead.
    if (removes.endsWith("link_preview_options"))
      return { ...message, payload: withValueAt(message.payload, removes, { is_disabled: true }) };
    const payload = structuredClone(message.payload);
    remove(payload, removes);
    return { ...message, payload };
  }
  if (!rule) return field.type === "text" ? renameFile(message, field, text) : undefined;

  let payload = withValueAt(message.payload, name, text);
  if (rule.is === "text" && rule.entities && field.type === "text") {
    const path = name.replace(/[^.]+$/, rule.entities);
    const entities = valueAt(payload, path);
    if (Array.isArray(entities)) payload = withValueAt(payload, path, moveEntities(entities, field.text, text));
  }
  return { ...message, payload };
}
