import type { Localized } from "../../check/types.js";
import type { Diagnosis, Reply } from "../channel.js";
import { UNREACHABLE } from "../http.js";
import { complaintIn, quoting } from "./failure.js";
import type { Protocol } from "./marketplace.js";

export type Remark = Diagnosis["remarks"][number];

export const ok = (ru: string, en: string): Remark => ({ level: "ok", wording: { ru, en } });
export const warning = (ru: string, en: string): Remark => ({ level: "warning", wording: { ru, en } });
export const error = (ru: string, en: string): Remark => ({ level: "error", wording: { ru, en } });

export const succeeded = (reply: Reply | undefined): reply is Reply => reply?.status === 200;

/** Why a probe did not succeed. `refusal` is said only if the platform really turned the call down. */
export function unsuccessful(
  protocol: Protocol,
  reply: Reply | undefined,
  level: Remark["level"],
  refusal: Localized,
): Remark {
  if (!reply) return { level, wording: UNREACHABLE };
  const undecided = reply.status >= 500 || reply.status === protocol.throttled;
  const busy = {
    ru: "Площадка сейчас не отвечает на проверку. Повторите позже.",
    en: "The platform would not answer the check just now. Try again later.",
  };
  return { level, wording: quoting(undecided ? busy : refusal, complaintIn(protocol, reply)) };
}

/** Rights that replywall never uses. */
export function surplus(rights: readonly Localized[]): Remark[] {
  if (rights.length === 0) return [];
  const list = (language: keyof Localized): string => rights.map((right) => right[language]).join(", ");
  return [
    warning(
      `Лишние права: ${list("ru")}. Шлюз их не пропускает, но токен без них безопаснее хранить.`,
      `Rights that it does not need: ${list("en")}. The gateway never uses them, but a token without them is safer to keep.`,
    ),
  ];
}

export const conclude = (remarks: readonly Remark[], expiresAt?: number): Diagnosis => ({
  works: remarks.every(({ level }) => level !== "error"),
  expiresAt,
  remarks,
});
