import type { Format } from "../../../check/types.js";
import type { ProblemName } from "../problems.js";

export interface TextRule {
  is: "text";
  /** The longest visible text that Telegram takes. */
  max?: number;
  /** The neighbours that hold its parse mode and its entities. */
  mode?: string;
  entities?: string;
  format?: Format;
  /** The body of a message, which a reader takes as going on from the one before. */
  body?: boolean;
  /** A program parses it, most likely as JSON, so it is read with JSON's escapes undone. */
  json?: boolean;
  /** It waits for a person, for this reason, whatever the check finds in it. */
  holds?: ProblemName;
}

export interface ObjectRule {
  is: "object";
  shape: Shape;
  /** Telegram also takes a bare string in place of the object, as its `text`. */
  bare?: boolean;
  /** The message is still valid without it. */
  removable?: boolean;
}

/** What one field of a request means to a reader. */
export type Rule =
  | TextRule
  | ObjectRule
  | { is: "list"; of: Rule }
  /** A string, a list or a node, read as one text. The `inner` ones are parts of a text that is already read. */
  | { is: "rich"; node: ObjectRule; inner?: boolean; body?: boolean }
  | { is: "contact"; kind: "phone" | "email" | "handle" }
  /** It spends or asks for money, so the config must name `permission`. */
  | { is: "paid"; permission: string }
  | {
      is: /** Never shown: an id, a choice from a fixed list, data that comes back to the bot. */
        | "opaque"
        | "url"
        /** An upload, an address or a `file_id`. */
        | "file"
        | "fileUrl"
        | "customEmoji"
        | "user"
        | "vcard"
        /** The chat that a copy or a forward takes its content from, or a widget that is sent again. */
        | "origin"
        /** The chat of a message that is replied to. */
        | "replyChat";
    };

/** The fields of an object, in the order in which a moderator sees them. Those in `SETTINGS` need no entry. */
export type Shape = Record<string, Rule>;

export const OPAQUE: Rule = { is: "opaque" };
export const TEXT: Rule = { is: "text" };
export const LINK: Rule = { is: "url" };
export const FILE: Rule = { is: "file" };
export const FILE_URL: Rule = { is: "fileUrl" };
export const CUSTOM_EMOJI: Rule = { is: "customEmoji" };
export const HANDLE: Rule = { is: "contact", kind: "handle" };
export const PHONE: Rule = { is: "contact", kind: "phone" };

export const words = (names: string): string[] => names.trim().split(/\s+/);
export const text = (max: number): Rule => ({ is: "text", max });
export const list = (of: Rule): Rule => ({ is: "list", of });
export const object = (shape: Shape, more?: Partial<ObjectRule>): ObjectRule => ({ is: "object", shape, ...more });
export const each = (rule: Rule, names: string): Shape => Object.fromEntries(words(names).map((name) => [name, rule]));
export const opaque = (names: string): Shape => each(OPAQUE, names);

/** Numbers, switches and structures of them. They show a reader no words, wherever they stand. */
export const SETTINGS: ReadonlySet<string> = new Set(
  words(`
    active_period allow_adding_options allow_bot_chats allow_channel_chats allow_group_chats allow_queries
    allow_sending_without_reply allow_user_chats allows_multiple_answers allows_revoting allows_users_to_create_topics
    amount audio_duration background_color bot_administrator_rights bot_is_member cache_time callback_game
    can_communicate_with_bots can_connect_to_business can_join_groups can_manage_bots can_read_all_group_messages
    can_stop chat_has_username chat_is_channel chat_is_created chat_is_forum checklist_task_id close_date colspan
    correct_option_id correct_option_ids cover_frame_timestamp creates_join_request direct_messages_topic_id
    disable_content_type_detection disable_notification disable_web_page_preview disabled draft_id duration
    emoji_status_expiration_date ephemeral_message_id expire_date for_channels force_reply from_story_id gif_duration
    gif_height gif_width has_checkbox has_spoiler has_topic_sidebar has_topics_enabled heading height hide
    hide_results_until_closes hide_url horizontal_accuracy icon_color inline_feedback_share_denominator is_animation
    is_anonymous is_big is_bordered is_checked is_closed is_compact is_dark is_disabled is_ephemeral is_flexible
    is_flipped is_header is_open is_persistent is_personal is_public is_rtl is_shared is_striped keep_on_stop latitude
    length live_period location longitude main_frame_timestamp max_quantity max_tip_amount member_limit members_only
    message_id message_ids message_thread_id month_count mpeg4_duration mpeg4_height mpeg4_width need_email need_name
    need_phone_number need_shipping_address needs_inline_query_location needs_repainting offset ok one_time_keyboard
    open_period others_can_add_tasks others_can_mark_tasks_as_done pay pay_for_upgrade photo_height photo_size
    photo_width position post_to_chat_page prefer_large_media prefer_small_media protect_content proximity_alert_radius
    quote_position receiver_user_id remove_caption remove_keyboard replace_callback_query_message reply_to_message_id
    request_chat request_contact request_id request_location request_users request_write_access resize_keyboard rowspan
    selective send_date send_email_to_provider send_phone_number_to_provider show_above_text show_alert
    show_caption_above_media shuffle_options size skip_entity_detection star_count start_timestamp story_id
    subscription_period subscription_price suggested_tip_amounts supports_guest_queries supports_inline_queries
    supports_join_request_queries supports_streaming temperature thumb_height thumb_width thumbnail_height
    thumbnail_width unix_time user_id value video_duration video_height video_start_timestamp video_width voice_duration
    width zoom
  `),
);

export function ruleOf(shape: Shape, name: string): Rule | undefined {
  if (Object.hasOwn(shape, name)) return shape[name];
  return SETTINGS.has(name) ? OPAQUE : undefined;
}
