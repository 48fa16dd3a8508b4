// Every Bot API method. A test holds this table against @grammyjs/types.
import type { JsonObject } from "../../../json.js";
import * as part from "./objects.js";
import { inlineResult, replyParameters, rich } from "./rich.js";
import {
  CUSTOM_EMOJI,
  each,
  FILE,
  HANDLE,
  LINK,
  list,
  OPAQUE,
  object,
  opaque,
  type Shape,
  TEXT,
  text,
  words,
} from "./rules.js";
import { sharedWidget, WIDGET_DATA, widget, widgetData } from "./widgets.js";

/** What an edit replaces, besides the buttons. An edit of a `widget` changes only the data that it names. */
export type Edited = "text" | "caption" | "media" | "checklist" | "latitude" | "reply_markup" | "widget";

export type Method = {
  name: string;
  /** Refused unless the config names it: administration, money and tokens. */
  restricted?: boolean;
  /** The fields that reach a reader. Absent where none does. */
  shape?: Shape;
} & (
  | /** It shows nobody anything, so it goes straight to Telegram. */ { kind: "relay" }
  /** It makes a message, several, or only tells their ids. */
  | { kind: "send"; returns: "message" | "messages" | "id" | "ids" }
  | { kind: "edit"; edits: Edited }
  /** It changes a setting and returns true, so it can wait. */
  | { kind: "set" }
  /**
   * It cannot wait for a person. In its place Telegram gets only the fields in `keep` and `blank`, or nothing and the
   * caller gets `result`; with neither, the caller gets an error.
   */
  | { kind: "now"; keep?: string; blank?: JsonObject; result?: JsonObject | true }
);

type Traits = Method extends infer One ? (One extends Method ? Omit<One, "name" | "shape"> : never) : never;

const table = new Map<string, Method>();

function add(traits: Traits, shapes: Record<string, Shape | undefined>, common?: Shape): void {
  for (const [names, shape] of Object.entries(shapes)) {
    for (const name of words(names))
      table.set(name.toLowerCase(), { ...traits, name, shape: shape && { ...shape, ...common } });
  }
}

const chat = opaque("chat_id business_connection_id");
const sending: Shape = {
  ...part.markup,
  reply_parameters: replyParameters,
  allow_paid_broadcast: { is: "paid", permission: "allow_paid_broadcast" },
  ephemeral_message_parameters: object(opaque("callback_query_id")),
  ...opaque("message_effect_id suggested_post_parameters"),
  ...chat,
};
const editing: Shape = { ...part.markup, ...chat, inline_message_id: OPAQUE };
const plainText: Shape = { ...part.messageText("text"), ...part.preview };
const origin: Shape = { from_chat_id: { is: "origin" } };
const captioned = (files: string): Shape => ({ ...part.caption, ...each(FILE, files), ...part.thumbnail });

add(
  { kind: "relay" },
  {
    [`getUpdates getWebhookInfo deleteWebhook getMe getFile getChat getChatAdministrators getChatMember
      getChatMemberCount getChatMembersCount getChatMenuButton getChatGifts getUserProfilePhotos getUserProfileAudios
      getUserPersonalChatMessages getUserChatBoosts getUserGifts getBusinessConnection getBusinessAccountGifts
      getBusinessAccountStarBalance getMyCommands getMyName getMyDescription getMyShortDescription getMyStarBalance
      getMyDefaultAdministratorRights getStarTransactions getAvailableGifts getStickerSet getCustomEmojiStickers
      getForumTopicIconStickers getGameHighScores getManagedBotAccessSettings sendChatAction readBusinessMessage
      getUniqueGift getChatShareThemeBackdrops deleteMessage deleteMessages deleteEphemeralMessage`]: undefined,
  },
);
// These are never drafts: the record of one keeps Telegram's answer, which here may be a token.
add(
  { kind: "relay", restricted: true },
  { "setWebhook logOut close getManagedBotToken replaceManagedBotToken": undefined },
);

add(
  { kind: "send", returns: "message" },
  {
    sendMessage: plainText,
    sendRichMessage: rich,
    sendPhoto: captioned("photo"),
    sendLivePhoto: captioned("live_photo photo"),
    sendAudio: { ...captioned("audio"), ...each(TEXT, "title performer") },
    sendDocument: captioned("document"),
    sendVideo: captioned("video cover"),
    sendAnimation: captioned("animation"),
    sendVoice: captioned("voice"),
    sendVideoNote: { video_note: FILE, ...part.thumbnail },
    sendSticker: { sticker: FILE, emoji: TEXT },
    sendLocation: {},
    sendVenue: part.venue,
    sendContact: part.contact,
    sendPoll: part.poll,
    sendChecklist: { checklist: part.checklist },
    sendDice: opaque("emoji"),
    sendGame: opaque("game_short_name"),
    sendWidget: widget,
    sendSharedWidget: sharedWidget,
    forwardMessage: origin,
  },
  sending,
);
add({ kind: "send", returns: "messages" }, { sendMediaGroup: { media: list(part.media) } }, sending);
add({ kind: "send", returns: "id" }, { copyMessage: { ...part.caption, ...origin } }, sending);
add({ kind: "send", returns: "ids" }, { "forwardMessages copyMessages": origin }, sending);
add(
  { kind: "send", returns: "message", restricted: true },
  { sendInvoice: part.invoice, sendPaidMedia: { ...part.caption, media: list(part.media), payload: OPAQUE } },
  sending,
);

add(
  { kind: "edit", edits: "text" },
  { "editMessageText editEphemeralMessageText": { ...plainText, ...rich } },
  editing,
);
add({ kind: "edit", edits: "caption" }, { "editMessageCaption editEphemeralMessageCaption": part.caption }, editing);
add({ kind: "edit", edits: "media" }, { "editMessageMedia editEphemeralMessageMedia": { media: part.media } }, editing);
add({ kind: "edit", edits: "checklist" }, { editMessageChecklist: { checklist: part.checklist } }, editing);
add({ kind: "edit", edits: "latitude" }, { editMessageLiveLocation: {} }, editing);
add({ kind: "edit", edits: "reply_markup" }, { "editMessageReplyMarkup editEphemeralMessageReplyMarkup": {} }, editing);
add({ kind: "edit", edits: "widget" }, { editMessageWidgetData: widgetData }, opaque("chat_id inline_message_id"));
add({ kind: "set" }, { editSharedWidgetData: { public_data: WIDGET_DATA, widget_id: OPAQUE } });

add(
  { kind: "set" },
  {
    setMyName: { name: text(64) },
    setMyDescription: { description: text(512) },
    setMyShortDescription: { short_description: text(120) },
    setMyCommands: { commands: list(object({ description: text(256), command: TEXT })) },
    setMyProfilePhoto: { photo: part.media },
    setChatMenuButton: { menu_button: object({ text: TEXT, web_app: part.webApp, type: OPAQUE }) },
    "deleteMyCommands removeMyProfilePhoto": {},
  },
  opaque("chat_id scope language_code"),
);

add(
  { kind: "now", keep: "callback_query_id" },
  { answerCallbackQuery: { text: text(200), url: LINK, callback_query_id: OPAQUE } },
);
add({ kind: "now", keep: "widget_query_id" }, { answerWidgetQuery: { data: WIDGET_DATA, widget_query_id: OPAQUE } });
add(
  { kind: "now", keep: "inline_query_id", blank: { results: [], cache_time: 0 } },
  {
    answerInlineQuery: {
      results: list(inlineResult),
      button: object({ text: TEXT, web_app: part.webApp, start_parameter: OPAQUE }),
      switch_pm_text: TEXT,
      ...opaque("inline_query_id next_offset switch_pm_parameter"),
    },
  },
);
add(
  { kind: "now", keep: "shipping_query_id pre_checkout_query_id", blank: { ok: false, error_message: "…" } },
  {
    answerShippingQuery: { shipping_options: list(object({ title: TEXT, prices: part.prices, id: OPAQUE })) },
    answerPreCheckoutQuery: {},
  },
  { error_message: TEXT, ...opaque("shipping_query_id pre_checkout_query_id") },
);
add(
  { kind: "now", keep: "business_connection_id chat_id message_id inline_message_id" },
  { "stopPoll stopMessageLiveLocation": editing },
);
add(
  { kind: "now", result: true },
  {
    sendMessageDraft: part.messageText("text"),
    sendRichMessageDraft: rich,
    setMessageReaction: { reaction: list(part.reaction) },
    sendChatJoinRequestWebApp: { web_app_url: LINK, chat_join_request_query_id: OPAQUE },
  },
  chat,
);
add(
  { kind: "now", result: { inline_message_id: "" } },
  { "answerWebAppQuery answerGuestQuery": { result: inlineResult, ...opaque("web_app_query_id guest_query_id") } },
);
add(
  { kind: "now", result: { id: "", expiration_date: 0 } },
  { savePreparedInlineMessage: { result: inlineResult }, savePreparedKeyboardButton: { button: part.button } },
);

add(
  { kind: "set", restricted: true },
  {
    setMySettings: { inline_query_placeholder: TEXT, callback_query_mode: OPAQUE },
    setChatTitle: { title: TEXT },
    setChatDescription: { description: TEXT },
    setChatPhoto: { photo: FILE },
    setChatStickerSet: { sticker_set_name: TEXT },
    setChatAdministratorCustomTitle: { custom_title: TEXT },
    setChatMemberTag: { tag: TEXT },
    setUserEmojiStatus: { emoji_status_custom_emoji_id: CUSTOM_EMOJI },
    "editForumTopic editGeneralForumTopic": { name: TEXT, icon_custom_emoji_id: OPAQUE },
    declineSuggestedPost: { comment: TEXT },
    "verifyUser verifyChat": part.formatted("custom_description", 70),
    setBusinessAccountName: each(TEXT, "first_name last_name"),
    setBusinessAccountUsername: { username: HANDLE },
    setBusinessAccountBio: { bio: TEXT },
    setBusinessAccountProfilePhoto: { photo: part.media },
    "sendGift giftPremiumSubscription": { ...part.formatted("text", 128), gift_id: OPAQUE },
    setPassportDataErrors: {
      errors: list(
        object({ message: TEXT, ...opaque("source type field_name data_hash file_hash file_hashes element_hash") }),
      ),
    },
    createNewStickerSet: { ...each(TEXT, "title name"), stickers: list(part.sticker), sticker_type: OPAQUE },
    "addStickerToSet replaceStickerInSet": { sticker: part.sticker, ...opaque("name old_sticker") },
    setStickerSetTitle: { title: TEXT, name: OPAQUE },
    setStickerKeywords: { keywords: list(TEXT), sticker: OPAQUE },
    "setStickerSetThumbnail setStickerSetThumb": { ...part.thumbnail, ...opaque("name format") },
    setCustomEmojiStickerSetThumbnail: { custom_emoji_id: CUSTOM_EMOJI, name: OPAQUE },
  },
  chat,
);

add(
  { kind: "now", restricted: true },
  {
    createInvoiceLink: part.invoice,
    createForumTopic: { name: TEXT, icon_custom_emoji_id: OPAQUE },
    [`createChatInviteLink editChatInviteLink createChatSubscriptionInviteLink
      editChatSubscriptionInviteLink`]: { name: TEXT, invite_link: OPAQUE },
    "postStory editStory": { ...part.storyCaption, content: part.media, areas: part.storyAreas },
    repostStory: origin,
    uploadStickerFile: { sticker: FILE, sticker_format: OPAQUE },
    [`banChatMember kickChatMember unbanChatMember restrictChatMember promoteChatMember banChatSenderChat
      unbanChatSenderChat setChatPermissions exportChatInviteLink revokeChatInviteLink approveChatJoinRequest
      declineChatJoinRequest answerChatJoinRequestQuery approveSuggestedPost deleteChatPhoto pinChatMessage
      unpinChatMessage unpinAllChatMessages leaveChat deleteChatStickerSet closeForumTopic reopenForumTopic
      deleteForumTopic unpinAllForumTopicMessages closeGeneralForumTopic reopenGeneralForumTopic hideGeneralForumTopic
      unhideGeneralForumTopic unpinAllGeneralForumTopicMessages deleteMessageReaction deleteAllMessageReactions
      setManagedBotAccessSettings setMyDefaultAdministratorRights deleteBusinessMessages
      removeBusinessAccountProfilePhoto setBusinessAccountGiftSettings transferBusinessAccountStars convertGiftToStars
      upgradeGift transferGift refundStarPayment editUserStarSubscription deleteStory setStickerPositionInSet
      deleteStickerFromSet setStickerEmojiList setStickerMaskPosition deleteStickerSet removeUserVerification
      removeChatVerification setGameScore deleteBusinessAccountGift`]: undefined,
  },
  chat,
);

export const METHODS: ReadonlyMap<string, Method> = table;

/** Telegram ignores the case of a method's name. */
export const knownMethod = (name: string): Method | undefined => table.get(name.toLowerCase());

/** A method that the table lacks is restricted, and nothing is known of what it returns. */
export const methodOf = (name: string): Method => knownMethod(name) ?? { name, kind: "now", restricted: true };
