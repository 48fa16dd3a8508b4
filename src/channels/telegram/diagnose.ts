import { type Json, valueAt } from "../../json.js";
import type { Diagnosis } from "../channel.js";
import { ask } from "./api.js";
import type { Settings } from "./settings.js";

type Remark = Diagnosis["remarks"][number];

export const WEBHOOK_PATH = "/telegram/webhook/";

const remark = (level: Remark["level"], ru: string, en: string): Remark => ({ level, wording: { ru, en } });

function aboutWebhook(info: Json): Remark[] {
  const url = String(valueAt(info, "url") ?? "");
  const error = valueAt(info, "last_error_message");
  if (url !== "" && !url.includes(WEBHOOK_PATH)) {
    return [
      remark(
        "warning",
        "Вебхук бота ведёт мимо replywall, и ответы на него не проверяются. Перезапустите бота через шлюз.",
        "The bot's webhook bypasses replywall, so replies to it are not checked. Restart the bot through the gateway.",
      ),
    ];
  }
  if (url === "" || !error) return [];
  return [remark("warning", `Последняя ошибка вебхука: ${error}`, `The webhook's last error: ${error}`)];
}

/** Asks only what changes nothing. */
export async function diagnose(settings: Settings): Promise<Diagnosis> {
  const me = await ask(settings, { operation: "getMe", payload: {} });
  if (!me.ok) {
    const fault =
      me.error_code === 401
        ? remark(
            "error",
            "Telegram не принял токен. Возьмите действующий у @BotFather.",
            "Telegram does not accept the token. Get the current one from @BotFather.",
          )
        : remark(
            "error",
            `Telegram не отвечает (${me.error_code}). Проверьте сеть и apiRoot.`,
            `Telegram does not answer (${me.error_code}). Check the network and apiRoot.`,
          );
    return { works: false, remarks: [fault] };
  }
  const name = `@${valueAt(me.result, "username")}`;
  const remarks = [remark("ok", `Токен принадлежит боту ${name}.`, `The token belongs to ${name}.`)];
  const info = await ask(settings, { operation: "getWebhookInfo", payload: {} });
  if (info.ok) remarks.push(...aboutWebhook(info.result));
  for (const chat_id of settings.staff) {
    if ((await ask(settings, { operation: "getChat", payload: { chat_id } })).ok) continue;
    remarks.push(
      remark("warning", `Бот не видит чат ${chat_id} из staff.`, `The bot cannot see the staff chat ${chat_id}.`),
    );
  }
  return { works: true, remarks };
}
