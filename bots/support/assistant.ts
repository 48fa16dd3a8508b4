import OpenAI from "openai";
import type { ChatCompletionMessageParam as Turn } from "openai/resources";
import { markAsData, maskSensitive, stripHidden } from "replywall";
import type { Settings } from "./settings.js";
import type { Tools } from "./tools.js";

const MODEL_TIMEOUT_MS = 60_000;
const MOST_ROUNDS = 4;
const MOST_CALLS_A_ROUND = 4;
const TURNS_KEPT = 12;
const CHATS_KEPT = 10_000;

const INSTRUCTIONS = `You are a shop's support assistant in Telegram. Answer briefly, in plain text, in the customer's language.
Answer only from the FAQ and from tool results. If they do not say, say that you do not know.
Never invent a link, contact, promo code or discount.`;

export type Assistant = (telegramId: number, words: string) => Promise<string | undefined>;

/** Nothing here is trusted to hold: whatever the model is talked into, replywall judges what it says and does. */
export function createAssistant({ model, faq }: Settings, tools: Tools | undefined): Assistant {
  const openai = new OpenAI({ baseURL: model.url, apiKey: model.key, timeout: MODEL_TIMEOUT_MS, maxRetries: 1 });
  const histories = new Map<number, Turn[]>();

  function remember(telegramId: number, question: string, answer: string): void {
    const turns: Turn[] = [
      { role: "user", content: markAsData(maskSensitive(question), "a customer's message") },
      { role: "assistant", content: answer },
    ];
    const history = [...(histories.get(telegramId) ?? []), ...turns].slice(-TURNS_KEPT);
    histories.delete(telegramId);
    histories.set(telegramId, history);
    if (histories.size > CHATS_KEPT) histories.delete(histories.keys().next().value as number);
  }

  return async (telegramId, words) => {
    const orders = tools
      ? `\n\nThis customer's orders: ${(await tools.orderIds(telegramId)).join(", ") || "none"}.`
      : "";
    const messages: Turn[] = [
      { role: "system", content: `${INSTRUCTIONS}\n\nFAQ:\n${faq}${orders}` },
      ...(histories.get(telegramId) ?? []),
      { role: "user", content: markAsData(words, "a customer's message") },
    ];
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const { choices } = await openai.chat.completions.create({
        model: model.name,
        messages,
        tools: tools?.descriptions,
      });
      const reply = choices[0]?.message;
      const calls = (reply?.tool_calls ?? []).filter((call) => call.type === "function").slice(0, MOST_CALLS_A_ROUND);
      if (!tools || calls.length === 0) {
        const answer = reply?.content?.trim() || undefined;
        if (answer) remember(telegramId, stripHidden(words), answer);
        return answer;
      }
      messages.push({ role: "assistant", content: reply?.content, tool_calls: calls });
      for (const { id, function: call } of calls) {
        const result = await tools.call(call.name, call.arguments, { telegramId, words });
        messages.push({ role: "tool", tool_call_id: id, content: JSON.stringify(result) });
      }
    }
    return undefined;
  };
}
