import { ApiError } from "../../client/index.js";
import { t } from "./language.js";

/** What went wrong and what to do about it. The service words only some of its refusals in Russian. */
export function explain(error: unknown): string {
  if (!(error instanceof ApiError)) {
    return t(
      "Нет связи с сервисом. Проверьте сеть и повторите.",
      "The service cannot be reached. Check the network and try again.",
    );
  }
  if (error.status === 429) return t("Слишком много запросов. Подождите минуту.", "Too many requests. Wait a minute.");
  if (error.status === 413) return t("Слишком большой текст или файл.", "The text or file is too large.");
  if (error.status >= 500) {
    return t(
      "Сервис не справился с запросом. Повторите; если не поможет, причина будет в его журнале.",
      "The service could not do that. Try again; if it goes on, its log says why.",
    );
  }
  switch (error.code) {
    case "access.role":
      return t("Это может только владелец.", "Only an owner can do that.");
    case "access.csrf":
      return t("Вход обновился в другой вкладке. Повторите.", "You signed in again in another tab. Try once more.");
    case "access.shop":
      return t("У вас нет доступа к этому магазину.", "You have no access to that shop.");
    case "draft.not-found":
      return t("Такого черновика нет, или он из чужого магазина.", "There is no such draft in your shops.");
    case "draft.findings":
      return t("Не отправлено: в тексте остались замечания.", "Not sent: the text still has findings.");
    case "draft.conflict":
      return t("Черновик уже изменился.", "The draft has changed since.");
    case "draft.expired":
      return t(
        "Срок ответа истёк: площадка его уже не примет.",
        "The deadline has passed: the platform will no longer take it.",
      );
    case "draft.erased":
      return t(
        "Текст черновика стёрт по сроку хранения.",
        "The draft's text is past the retention period and was erased.",
      );
    case "draft.second-approver":
      return t(
        "Вы это уже одобрили. Нужен ещё один человек.",
        "You have approved this already. It needs another person.",
      );
    case "draft.slot-taken":
      return t("На этот отзыв или вопрос уже есть другой ответ.", "This review or question already has another reply.");
    case "person.exists":
      return t("Человек с таким именем или Telegram ID уже есть.", "Someone already has that name or Telegram ID.");
    case "person.not-found":
      return t("Этого человека уже нет в списке.", "That person is no longer listed.");
    default:
      return error.message;
  }
}
