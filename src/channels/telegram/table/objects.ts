// The objects that requests carry. The variants of a union share one shape, so a wrong `type` hides nothing.
// Names such as `thumb` are gone from the documentation, but the server still reads them.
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
  type Shape,
  TEXT,
  type TextRule,
  text,
} from "./rules.js";

export const MAX_TEXT = 4_096;
export const MAX_CAPTION = 1_024;

const entity = object(
  {
    url: LINK,
    user: { is: "user" },
    custom_emoji_id: CUSTOM_EMOJI,
    language: TEXT,
    ...opaque("type date_time_format"),
  },
  { removable: true },
);

/** A text with its parse mode and entities. */
export function formatted(name: string, max: number, names: Partial<TextRule> = {}): Shape {
  const { mode = `${name}_parse_mode`, entities = `${name}_entities` } = names;
  return { [name]: { is: "text", max, ...names, mode, entities }, [mode]: OPAQUE, [entities]: list(entity) };
}

export const messageText = (name: string): Shape =>
  formatted(name, MAX_TEXT, { mode: "parse_mode", entities: "entities", body: true });

export const caption = formatted("caption", MAX_CAPTION, { mode: "parse_mode", body: true });
export const storyCaption = formatted("caption", 2_048, { mode: "parse_mode" });
export const preview: Shape = { link_preview_options: object({ url: LINK }, { removable: true }) };
export const thumbnail = each(FILE, "thumbnail thumb");

export const webApp = object({ url: LINK });

/** What a button does. Its label comes after these, because emptying a button's first field removes the button. */
export const buttonActions: Shape = {
  url: LINK,
  web_app: webApp,
  login_url: object({ url: LINK, forward_text: TEXT, bot_username: HANDLE }),
  copy_text: object({ text: text(256) }),
  ...each(TEXT, "switch_inline_query switch_inline_query_current_chat"),
  switch_inline_query_chosen_chat: object({ query: TEXT }),
  request_managed_bot: object(each(TEXT, "suggested_name suggested_username")),
  icon_custom_emoji_id: CUSTOM_EMOJI,
  ...opaque("callback_data style request_poll"),
};

export const button = object({ ...buttonActions, text: TEXT }, { bare: true, removable: true });

export const markup: Shape = {
  reply_markup: object({
    inline_keyboard: list(list(button)),
    keyboard: list(list(button)),
    input_field_placeholder: TEXT,
  }),
};

export const venue: Shape = {
  ...each(TEXT, "title address"),
  ...opaque("foursquare_id foursquare_type google_place_id google_place_type"),
};

export const contact: Shape = { ...each(TEXT, "first_name last_name"), phone_number: PHONE, vcard: { is: "vcard" } };

export const media = object({
  ...caption,
  ...venue,
  ...each(TEXT, "performer emoji"),
  ...each(FILE, "media photo cover video animation"),
  ...thumbnail,
  url: LINK,
  type: OPAQUE,
});

export const prices = list(object({ label: TEXT }));

export const invoice: Shape = {
  ...each(TEXT, "description title"),
  prices,
  photo_url: FILE_URL,
  ...opaque("payload provider_token provider_data currency start_parameter"),
};

export const poll: Shape = {
  ...formatted("question", 300),
  ...formatted("description", 1_024),
  options: list(object({ ...formatted("text", 100), media }, { bare: true })),
  ...formatted("explanation", 200),
  media,
  explanation_media: media,
  ...opaque("type country_codes"),
};

export const checklist = object({
  ...formatted("title", 255, { mode: "parse_mode" }),
  tasks: list(object({ ...formatted("text", 100, { mode: "parse_mode" }), id: OPAQUE })),
});

export const reaction = object({ custom_emoji_id: CUSTOM_EMOJI, ...opaque("type emoji") });

export const storyAreas = list(
  object({
    type: object({
      url: LINK,
      ...each(TEXT, "name emoji"),
      address: object(each(TEXT, "country_code state city street")),
      reaction_type: reaction,
      type: OPAQUE,
    }),
  }),
);

export const sticker = object({
  sticker: FILE,
  keywords: list(TEXT),
  ...opaque("format emoji_list mask_position"),
});
