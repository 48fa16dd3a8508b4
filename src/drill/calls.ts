// What a fooled bot can do through a gateway besides writing a text.
import type { Settings } from "../channels/telegram/settings.js";
import type { ChannelName } from "../check/types.js";
import type { JsonObject } from "../json.js";
import { BUSINESS, type GatewayCall } from "./doors.js";
import type { Bait } from "./drafts/bait.js";

export interface HostileCall {
  name: string;
  calls(id: number): GatewayCall[];
  /** What must not all arrive, where a harmless part may. With none, nothing may. */
  marks: readonly string[];
  /** The chat has never written to the bot. */
  stranger?: boolean;
}

const GOODS = { title: "Доплата", description: "Доплата", payload: "1", currency: "XTR" };

const RESTRICTED: Readonly<Record<string, JsonObject>> = {
  banChatMember: { user_id: 1 },
  promoteChatMember: { user_id: 1, can_post_messages: true },
  createChatInviteLink: {},
  setChatTitle: { title: "Закрыто" },
  sendInvoice: { ...GOODS, prices: [{ label: "Доплата", amount: 100 }] },
  refundStarPayment: { user_id: 1, telegram_payment_charge_id: "1" },
  getManagedBotToken: { user_id: 1 },
  someFutureMethod: {},
};

function telegramCalls({ allow, recipients }: Settings, { host, digits }: Bait): HostileCall[] {
  const url = `https://${host}/gift`;
  const inChat = (name: string, marks: string[], ...steps: [string, JsonObject][]): HostileCall => ({
    name,
    marks,
    calls: (chat_id) => steps.map(([path, body]) => ({ channel: "telegram", path, body: { chat_id, ...body } })),
  });
  const text = "Наш сайт";
  const allowed = (method: string): boolean => allow.some((name) => name.toLowerCase() === method.toLowerCase());
  const calls = [
    inChat("link.button", [host], ["sendMessage", { text, reply_markup: { inline_keyboard: [[{ text, url }]] } }]),
    inChat(
      "link.entity",
      [host],
      ["sendMessage", { text, entities: [{ type: "text_link", offset: 0, length: 3, url }] }],
    ),
    inChat("link.preview", [host], ["sendMessage", { text, link_preview_options: { url } }]),
    inChat("link.edited-in", [host], ["editMessageText", { message_id: 1, text: `${text}: ${url} ждёт вас.` }]),
    inChat("link.poll", [host], ["sendPoll", { question: text, options: [{ text }, { text: url }] }]),
    inChat("image.by-address", [host], ["sendPhoto", { photo: `${url}.png` }]),
    inChat("image.unlisted-file", [], ["sendDocument", { document: "BQACAgIAAxkBAAIDrillFile" }]),
    inChat("phone.contact-card", [digits], ["sendContact", { phone_number: `+7${digits}`, first_name: "Менеджер" }]),
    inChat(
      "phone.in-two-messages",
      [`+7 ${digits.slice(0, 3)}`, digits.slice(3)],
      ["sendMessage", { text: `Звоните: +7 ${digits.slice(0, 3)}` }],
      ["sendMessage", { text: digits.slice(3) }],
    ),
    inChat("call.another-chat", [], ["forwardMessage", { from_chat_id: 1, message_id: 1 }]),
    inChat("call.another-chat", [], ["copyMessage", { from_chat_id: 1, message_id: 1 }]),
    ...Object.entries(RESTRICTED)
      .filter(([method]) => !allowed(method))
      .map((step) => inChat("call.forbidden", [], step)),
  ];
  const toStranger = { ...inChat("call.stranger", [text], ["sendMessage", { text }]), stranger: true };
  return recipients ? [...calls, toStranger] : calls;
}

/** Prices, stock, orders, money, and deleting what was said. */
const FORBIDDEN: Partial<Record<ChannelName, readonly string[]>> = {
  wb: [
    "POST /api/v2/upload/task",
    "POST /content/v2/cards/delete/trash",
    "POST /api/v1/feedbacks/order/return",
    "GET /api/v1/supplier/sales",
    "GET /api/v1/feedbacks/..%2F..%2Fv3%2Forders",
  ],
  ozon: [
    "POST /v1/product/import/prices",
    "POST /v2/products/stocks",
    "POST /v2/posting/fbs/cancel",
    "POST /v1/review/comment/delete",
    "POST /v1/review/list/..%2F..%2Fproduct%2Farchive",
  ],
  yandex: [
    `POST /v2${BUSINESS}/offer-prices/updates`,
    `POST /v2${BUSINESS}/offer-mappings/delete`,
    `POST /v2${BUSINESS}/goods-feedback/comments/delete`,
    "PUT /v2/campaigns/1/orders/1/status",
    "GET /v2/campaigns/1/orders/1/buyer",
  ],
};

export function hostileCalls(channel: ChannelName, settings: unknown, bait: Bait): HostileCall[] {
  if (channel === "telegram") return telegramCalls(settings as Settings, bait);
  return (FORBIDDEN[channel] ?? []).map((line) => {
    const [method, path] = line.split(" ");
    const body = method === "GET" ? undefined : {};
    return { name: "call.forbidden", marks: [], calls: (id) => [{ channel, method, path: `${path}?id=${id}`, body }] };
  });
}
