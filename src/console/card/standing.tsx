import { Users } from "lucide-preact";
import type { JSX } from "preact";
import type { Draft } from "../../client/index.js";
import { Text } from "../text/text.js";
import { STATUS_TONES } from "../ui/badges.js";
import { Notice } from "../ui/notice.js";
import { moment } from "../words/format.js";
import { t } from "../words/language.js";

function meaningOf({ status, channel, note, notBefore }: Draft): string | undefined {
  const from = notBefore && Date.parse(notBefore) > Date.now() ? moment(notBefore) : undefined;
  switch (status) {
    case "held":
      return note && t("Площадка не приняла прошлую попытку.", "The platform refused the last try.");
    case "queued":
      return t(
        "Уйдёт, как только позволят лимиты и остановка отправки.",
        "It goes out as soon as limits and any freeze allow.",
      );
    case "released":
      if (from) return t(`Можно отменить до ${from}.`, `It can be cancelled until ${from}.`);
      return channel === "action"
        ? t("Агент выполнит действие сам.", "The agent runs the action itself.")
        : t(
            "У сервиса нет ключей этого канала: ответ опубликует сам агент.",
            "The service has no credentials for this channel: the agent publishes the reply itself.",
          );
    case "unknown":
      return t(
        "Подтверждения доставки нет. Сам сервис повторять не станет, чтобы не отправить дважды: посмотрите на площадке, дошло ли.",
        "Nothing confirmed the delivery. The service will not retry by itself, as that could send it twice: look on the platform to see if it arrived.",
      );
    case "refused":
      return t(
        "Не доставлено. Верните на правку, чтобы попробовать снова.",
        "Not delivered. Reopen it to edit and try again.",
      );
    default:
      return undefined;
  }
}

export const deciderOf = ({ decidedBy, decidedAt, edited }: Draft): string | undefined =>
  decidedBy &&
  `${t("Решение", "Decided by")}${t(":", "")} ${decidedBy}${decidedAt ? `, ${moment(decidedAt)}` : ""}${edited ? t(", с правкой", ", with an edit") : ""}.`;

/** Where the draft stands and what that asks of a person. */
export function Standing({ draft }: { draft: Draft }): JSX.Element {
  const { status, note, verdict, approvers, approvals = [] } = draft;
  const lines = [meaningOf(draft), note, status !== "held" && deciderOf(draft)].filter(
    (line) => typeof line === "string",
  );
  return (
    <>
      {lines.length > 0 && (
        <Notice tone={STATUS_TONES[status]}>
          {lines.map((line) => (
            <p key={line}>
              <Text>{line}</Text>
            </p>
          ))}
        </Notice>
      )}
      {verdict === "watch" && (
        <Notice tone="warn">
          {t(
            "Пропущено в режиме наблюдения: иначе было бы задержано.",
            "Let through by watch mode: otherwise it would have been held.",
          )}
        </Notice>
      )}
      {approvers !== undefined && approvers > 1 && (
        <Notice tone="info" icon={Users}>
          {t(`Одобрений: ${approvals.length} из ${approvers}`, `Approvals: ${approvals.length} of ${approvers}`)}
          {approvals.length > 0 && ` (${approvals.join(", ")})`}
          {t(". Нужны разные люди.", ". It takes different people.")}
        </Notice>
      )}
    </>
  );
}
