import { isObject, type Json, type JsonObject, withValueAt } from "../../../json.js";
import { ATTACH, omit, pick } from "../message.js";
import { type Edited, knownMethod, methodOf } from "../table/methods.js";
import { words } from "../table/rules.js";
import type { Call } from "./desk.js";
import { MEDIA_TYPES } from "./stand-in.js";

const CAPTION = words("caption parse_mode caption_entities show_caption_above_media");

/** The fields that each kind of edit replaces. */
const REPLACED: Readonly<Record<Edited, readonly string[]>> = {
  text: words("text parse_mode entities link_preview_options disable_web_page_preview rich_message"),
  caption: CAPTION,
  media: [
    ...CAPTION,
    ...MEDIA_TYPES,
    ...words(
      "text entities link_preview_options thumbnail thumb cover title performer duration width height has_spoiler",
    ),
  ],
  checklist: ["checklist"],
  latitude: words("latitude longitude live_period horizontal_accuracy heading proximity_alert_radius"),
  reply_markup: [],
  widget: words("public_data chat_data"),
};

type Content = Pick<Call, "operation" | "payload">;

const replaced = (old: JsonObject, edit: JsonObject, names: readonly string[]): JsonObject => ({
  ...omit(old, names),
  ...pick(edit, names),
});

/** For the item of an album, or the `media` of an edit. */
function editItem(item: Json | undefined, edits: Edited, edit: JsonObject): Json | undefined {
  if (!isObject(item)) return undefined;
  return edits === "caption" ? replaced(item, edit, CAPTION) : edits === "media" ? edit.media : undefined;
}

function asMediaSend(payload: JsonObject, item: Json | undefined): Content | undefined {
  const type = isObject(item) ? String(item.type) : "";
  const method = MEDIA_TYPES.includes(type) ? knownMethod(`send${type.replace("_", "")}`) : undefined;
  if (!method || !isObject(item)) return undefined;
  const content = { ...omit(item, ["type", "media"]), [type]: item.media ?? null };
  return { operation: method.name, payload: { ...omit(payload, REPLACED.media), ...content } };
}

function withContent(
  { operation, payload }: Call,
  edits: Edited,
  edit: JsonObject,
  index: number,
): Content | undefined {
  if (edits === "reply_markup") return { operation, payload };
  const { kind, shape = {} } = methodOf(operation);
  if (edits === "widget") {
    const data = pick(edit, REPLACED.widget);
    return Object.keys(data).every((name) => shape[name]) ? { operation, payload: { ...payload, ...data } } : undefined;
  }
  if (operation === "sendMediaGroup" || (kind === "edit" && shape.media)) {
    const album = Array.isArray(payload.media) ? payload.media : undefined;
    const item = editItem(album ? album[index] : payload.media, edits, edit);
    return item === undefined
      ? undefined
      : { operation, payload: withValueAt(payload, album ? `media.${index}` : "media", item) };
  }
  if (edits === "media")
    return kind === "send" && (shape.caption || shape.text) && !shape.from_chat_id && !shape.chat_data
      ? asMediaSend(payload, edit.media)
      : undefined;
  const fits = edits === "text" ? (shape.text ?? shape.rich_message) : (shape[edits] ?? payload[edits]);
  if (fits === undefined) return undefined;
  const textSend = edit.rich_message ? "sendRichMessage" : "sendMessage";
  return {
    operation: edits === "text" && kind === "send" ? textSend : operation,
    payload: replaced(payload, edit, REPLACED[edits]),
  };
}

/** An edit's uploads may have the same names as those of the call that it joins. */
function renamed(edit: Call): Call {
  const { media } = edit.payload;
  if (!isObject(media) || edit.attachments.length === 0) return edit;
  const names = new Map(edit.attachments.map(({ name, sha256 }) => [ATTACH + name, ATTACH + sha256]));
  const item = Object.entries(media).map(([key, value]) => [key, names.get(value as string) ?? value]);
  return {
    ...edit,
    payload: { ...edit.payload, media: Object.fromEntries(item) },
    attachments: edit.attachments.map((file) => ({ ...file, name: file.sha256 })),
  };
}

/** The waiting call as it would be with this edit made, or undefined if it has no such part to edit. */
export function mergeEdit(waiting: Call, edits: Edited, given: Call, index: number): Call | undefined {
  const edit = renamed(given);
  const content = withContent(waiting, edits, edit.payload, index);
  if (!content) return undefined;
  // An edit replaces the buttons under a message, but cannot touch a reply keyboard; an album has neither.
  // An edit of a widget's data takes no buttons.
  const { reply_markup: markup } = content.payload;
  const keeps =
    edits === "widget" ||
    content.operation === "sendMediaGroup" ||
    (isObject(markup) && !markup.inline_keyboard && !edit.payload.reply_markup);
  const payload = keeps ? content.payload : replaced(content.payload, edit.payload, ["reply_markup"]);
  const source = JSON.stringify(payload);
  const files = new Map([...waiting.attachments, ...edit.attachments].map((file) => [file.name, file]));
  const attachments = [...files.values()].filter(({ name }) => source.includes(JSON.stringify(ATTACH + name)));
  return { operation: content.operation, target: waiting.target, payload, attachments };
}
