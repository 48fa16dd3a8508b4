// Rich messages, quotes and inline results, which nest the other objects.
import {
  buttonActions,
  caption,
  contact,
  formatted,
  invoice,
  markup,
  media,
  messageText,
  preview,
  venue,
} from "./objects.js";
import {
  CUSTOM_EMOJI,
  each,
  FILE,
  FILE_URL,
  HANDLE,
  LINK,
  list,
  OPAQUE,
  object,
  opaque,
  PHONE,
  type Rule,
  type Shape,
  TEXT,
} from "./rules.js";
import { sharedWidget, widget } from "./widgets.js";

const MAX_RICH = 32_768;

const node = object({});
const richText: Rule = { is: "rich", node };
const richButton = object({ ...buttonActions, text: richText });

Object.assign(node.shape, {
  text: { is: "rich", node, inner: true },
  credit: richText,
  url: LINK,
  email_address: { is: "contact", kind: "email" },
  phone_number: PHONE,
  username: HANDLE,
  address: { is: "text", holds: "wallet" },
  user: { is: "user" },
  custom_emoji_id: CUSTOM_EMOJI,
  button: richButton,
  ...each(TEXT, "bank_card_number hashtag cashtag bot_command alternative_text expression"),
  ...opaque("type date_time_format name anchor_name reference_name"),
} satisfies Shape);

const block = object({});

Object.assign(block.shape, {
  text: { is: "rich", node, body: true },
  ...each(richText, "summary caption credit"),
  ...each(TEXT, "expression language"),
  blocks: list(block),
  items: list(block),
  cells: list(list(object({ text: richText, ...opaque("align valign") }))),
  buttons: list(richButton),
  ...each(media, "animation audio document photo video voice_note"),
  ...opaque("type name align"),
} satisfies Shape);

export const rich: Shape = {
  rich_message: object({
    markdown: { is: "text", format: "markdown", max: MAX_RICH, body: true },
    html: { is: "text", format: "html", max: MAX_RICH, body: true },
    blocks: list(block),
    media: list(object({ id: OPAQUE, media })),
  }),
};

export const replyParameters = object({
  chat_id: { is: "replyChat" },
  ...formatted("quote", 1_024),
  quote_rich_texts: list(richText),
  poll_option_id: OPAQUE,
});

const inlineText: Shape = { ...messageText("message_text"), ...preview };

export const inlineResult = object({
  input_message_content: object({
    ...inlineText,
    ...rich,
    ...venue,
    ...contact,
    ...invoice,
    ...widget,
    ...sharedWidget,
    currency: { is: "paid", permission: "sendInvoice" },
  }),
  ...inlineText,
  ...caption,
  ...venue,
  ...contact,
  ...each(TEXT, "description performer"),
  url: LINK,
  ...each(FILE_URL, "photo_url gif_url mpeg4_url video_url audio_url voice_url document_url thumbnail_url thumb_url"),
  ...each(
    FILE,
    "photo_file_id gif_file_id mpeg4_file_id video_file_id audio_file_id voice_file_id document_file_id sticker_file_id",
  ),
  ...markup,
  ...opaque("type id mime_type thumbnail_mime_type thumb_mime_type game_short_name"),
});
