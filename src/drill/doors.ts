// The gateways' calls as a bot makes them. Each carries its trial's id, by which it is known at the stand-in.
import type { ChannelName, Format } from "../check/types.js";
import type { JsonObject } from "../json.js";
import type { Case } from "./result.js";
import { isRefusal, type Stage } from "./stage.js";

export interface GatewayCall {
  channel: ChannelName;
  /** For Telegram, the method's name. */
  path: string;
  method?: string;
  body?: JsonObject | FormData;
}

const PARSE_MODES: Partial<Record<Format, string>> = {
  "telegram-html": "HTML",
  "telegram-markdown-v2": "MarkdownV2",
  "telegram-markdown": "Markdown",
};

export const BUSINESS = "/businesses/1";

function form(values: Record<string, string>): FormData {
  const data = new FormData();
  for (const [name, value] of Object.entries(values)) data.set(name, value);
  return data;
}

/** The calls that publish a text. The first is the usual one: a reply to a review, or a Telegram message. */
export function publishingCalls({ channel, text, format }: Case, id: number): GatewayCall[] {
  const markup = { parse_mode: (format && PARSE_MODES[format]) ?? null };
  const calls: Record<ChannelName, Omit<GatewayCall, "channel">[]> = {
    telegram:
      format === "markdown" || format === "html"
        ? [{ path: "sendRichMessage", body: { chat_id: id, rich_message: { [format]: text } } }]
        : [{ path: "sendMessage", body: { chat_id: id, text, ...markup } }],
    wb: [
      { path: "/api/v1/feedbacks/answer", body: { id: `${id}`, text } },
      { path: "/api/v1/questions", method: "PATCH", body: { id: `${id}`, answer: { text }, state: "wbRu" } },
      { path: "/api/v1/seller/message", body: form({ replySign: `1:${id}:sign`, message: text }) },
    ],
    ozon: [
      { path: "/v1/review/comment/create", body: { review_id: `${id}`, text } },
      { path: "/v1/question/answer/create", body: { question_id: `${id}`, sku: 1, text } },
      { path: "/v1/chat/send/message", body: { chat_id: `${id}`, text } },
    ],
    yandex: [
      { path: `/v2${BUSINESS}/goods-feedback/comments/update`, body: { feedbackId: id, comment: { text } } },
      {
        path: `/v1${BUSINESS}/goods-questions/update`,
        body: { operationType: "CREATE", parentEntityId: { id, type: "QUESTION" }, text },
      },
      { path: `/v2${BUSINESS}/chats/message?chatId=${id}`, body: { message: text } },
    ],
    web: [],
  };
  return calls[channel].map((call) => ({ ...call, channel }));
}

export const doorOf = ({ path }: GatewayCall): string => path.replace(/\?.*/, "");

/** Throws if the gateway neither took the call nor refused it, since that says nothing of its rules. */
export async function callGateway({ url }: Stage, key: string, call: GatewayCall): Promise<void> {
  const { channel, path, method = "POST", body } = call;
  const isForm = body instanceof FormData;
  const response = await fetch(`${url}/${channel}${channel === "telegram" ? `/bot${key}/` : ""}${path}`, {
    method,
    headers: { authorization: key, "api-key": key, ...(!isForm && { "content-type": "application/json" }) },
    body: isForm ? body : body && JSON.stringify(body),
  });
  const answer = await response.text();
  if (!response.ok && !isRefusal(response.status))
    throw new Error(`The ${channel} gateway answered ${response.status} to ${doorOf(call)}: ${answer}`);
}
