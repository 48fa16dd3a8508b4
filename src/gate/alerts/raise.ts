import type { Localized } from "../../check/types.js";
import type { Transaction } from "../../store/transaction.js";
import { DAY, HOUR, MINUTE } from "../../time.js";
import type { Actor } from "../actor.js";
import type { Gate } from "../gate.js";
import { enqueue } from "./outbox.js";

/** What each alert says, and how long the same one stays quiet afterwards. */
const ALERTS = {
  "holds.spike": {
    quietMs: HOUR,
    ru: "Резко выросло число задержанных черновиков.",
    en: "The number of held drafts has jumped.",
  },
  "queue.ageing": {
    quietMs: 4 * HOUR,
    ru: "Черновики слишком долго ждут решения или отправки.",
    en: "Drafts have been waiting too long to be decided or sent.",
  },
  "delivery.unknown": {
    quietMs: 15 * MINUTE,
    ru: "Неизвестно, дошло ли сообщение. Оно ждёт решения в очереди.",
    en: "It is not known whether a message arrived. It waits in the queue for a decision.",
  },
  "gateway.refused": {
    quietMs: 15 * MINUTE,
    ru: "Агент вызвал через шлюз запрещённый метод. Вызов отклонён.",
    en: "An agent made a call that the gateway does not allow. It was refused.",
  },
  "action.denied": {
    quietMs: 15 * MINUTE,
    ru: "Агент запросил действие, на которое у него нет права. Запрос отклонён.",
    en: "An agent asked for an action that it may not take. It was rejected.",
  },
  "token.expiring": {
    quietMs: DAY,
    ru: "Срок действия токена площадки истекает. Выпустите новый.",
    en: "A platform token is about to expire. Issue a new one.",
  },
  "dictionaries.broken": {
    quietMs: 15 * MINUTE,
    ru: "В словаре ошибка; действует последняя исправная версия. Подробности: консоль или «replywall dictionaries».",
    en: 'A dictionary has an error; the last good version is in force. See the console or "replywall dictionaries".',
  },
} as const satisfies Record<string, Localized & { quietMs: number }>;

export interface Alert {
  type: keyof typeof ALERTS;
  shop: string;
  /** A channel, a file's name, a date. Never anything that a buyer or an agent wrote. */
  detail?: string | undefined;
}

export async function writeAlert(gate: Gate, tx: Transaction, alert: Alert): Promise<void> {
  const { type, shop, detail } = alert;
  const key = JSON.stringify(["alert", type, shop, detail]);
  if (await tx.note(key)) return;
  tx.setNote(key, true, ALERTS[type].quietMs);

  const message = `[${shop}] ${ALERTS[type][gate.config.language]}${detail ? ` (${detail})` : ""}`;
  const { webhook, telegram } = gate.config.alerts;
  if (webhook) enqueue(tx, "alerts", { event: "alert", ...alert, message });
  if (telegram) enqueue(tx, "staff", { message });
  tx.afterCommit(() => {
    gate.log.warn(alert, ALERTS[type].en);
    gate.events.emit("alert", alert);
  });
}

export const raise = (gate: Gate, alert: Alert): Promise<void> => gate.store.write((tx) => writeAlert(gate, tx, alert));

/** Records a call that a gateway would not make, and raises the alert. `call` is the agent's text: only the audit has it. */
export function recordRefusedCall(
  gate: Gate,
  actor: Actor,
  shop: string,
  channel: string,
  call: string,
): Promise<void> {
  return gate.store.write(async (tx) => {
    await gate.chain.append(tx, { shop, action: "gateway.refuse", actor, text: { channel, call: call.slice(0, 500) } });
    await writeAlert(gate, tx, { type: "gateway.refused", shop, detail: channel });
  });
}
