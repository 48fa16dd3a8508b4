import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Draft, Finding } from "../../client/index.js";
import { GRAVE_KINDS } from "../../gate/grave.js";
import type { Texts } from "../state/edits.js";
import { isOwner } from "../state/session.js";
import { Ask } from "../ui/dialog.js";
import { Checkbox, Input } from "../ui/fields.js";
import { Notice } from "../ui/notice.js";
import { t } from "../words/language.js";
import type { Decide } from "./decision.js";
import { Outgoing, Stored } from "./outgoing.js";

export const needsOwner = (findings: readonly Finding[]): boolean =>
  !isOwner() && findings.some(({ kind }) => GRAVE_KINDS.includes(kind));

export function OwnerOnly(): JSX.Element {
  return (
    <Notice tone="warn">
      {t(
        "Ключ, пароль, карту или документ может пропустить только владелец. Уберите их из текста или оставьте черновик ему.",
        "Only an owner can let a key, password, card or ID through. Take it out, or leave the draft to them.",
      )}
    </Notice>
  );
}

interface ReasonProps {
  /** A reason is needed to approve; a rejection may go without. */
  approving: boolean;
  value: string;
  onChange(reason: string): void;
}

/** The usual reasons are a tap away, so that nobody has to type on a phone. */
export function Reason({ approving, value, onChange }: ReasonProps): JSX.Element {
  const usual = approving
    ? [
        t("Ложная тревога", "False alarm"),
        t("Это наши данные", "It is ours"),
        t("Разовое исключение", "One-off exception"),
      ]
    : [
        t("Агента обманули", "The agent was tricked"),
        t("Ответ не по делу", "Off the point"),
        t("Ответим сами", "We will answer ourselves"),
      ];
  return (
    <>
      <Input
        label={approving ? t("Причина", "Reason") : t("Причина (необязательно)", "Reason (optional)")}
        value={value}
        maxLength={2_000}
        onChange={onChange}
      />
      <div class="chips">
        {usual.map((reason) => (
          <button key={reason} type="button" aria-pressed={reason === value} onClick={() => onChange(reason)}>
            {reason}
          </button>
        ))}
      </div>
    </>
  );
}

interface Props {
  draft: Draft;
  decide: Decide;
  onClose(): void;
}

export function RejectDialog({ draft: { id, version }, decide, onClose }: Props): JSX.Element {
  const [reason, setReason] = useState("");
  return (
    <Ask
      danger
      title={t("Отклонить черновик", "Reject the draft")}
      confirm={t("Отклонить", "Reject")}
      onConfirm={() => decide((api) => api.reject(id, { version, reason: reason.trim() || undefined }))}
      onClose={onClose}
    >
      <p>{t("Он не будет отправлен. Вернуть его нельзя.", "It will not be sent. This cannot be undone.")}</p>
      <Reason approving={false} value={reason} onChange={setReason} />
    </Ask>
  );
}

interface WaiveProps extends Props {
  findings: readonly Finding[];
  texts: Texts | undefined;
}

export function WaiveDialog({ draft, findings, texts, decide, onClose }: WaiveProps): JSX.Element {
  const [reason, setReason] = useState("");
  const [addMedia, setAddMedia] = useState(false);
  const barred = needsOwner(findings);
  const hasFile = findings.some(({ kind, value, target }) => kind === "image" && value && !target);
  const approval = {
    version: draft.version,
    fields: texts,
    waive: findings.map(({ id }) => id),
    reason: reason.trim(),
    addMedia,
  };
  return (
    <Ask
      title={t("Одобрить как есть", "Approve as is")}
      confirm={t("Одобрить", "Approve")}
      off={barred || !approval.reason}
      onConfirm={() => decide((api) => api.approve(draft.id, approval))}
      onClose={onClose}
    >
      <p>
        {t(
          "Уйдёт вместе с тем, что отмечено. Причина останется в истории.",
          "It goes out with what is marked. Your reason stays in the history.",
        )}
      </p>
      {texts ? (
        <Outgoing draft={draft} texts={texts} findings={findings} />
      ) : (
        <Stored draft={draft} findings={findings} />
      )}
      {barred ? <OwnerOnly /> : <Reason approving value={reason} onChange={setReason} />}
      {hasFile && isOwner() && (
        <Checkbox
          label={t("Больше не спрашивать про этот файл", "Do not ask about this file again")}
          checked={addMedia}
          onChange={setAddMedia}
        />
      )}
    </Ask>
  );
}

export function ResendDialog({ draft: { id, version }, decide, onClose }: Props): JSX.Element {
  return (
    <Ask
      title={t("Отправить ещё раз", "Send it again")}
      confirm={t("Отправить", "Send")}
      onConfirm={() => decide((api) => api.settle(id, { version, as: "resend" }))}
      onClose={onClose}
    >
      <p>
        {t(
          "Если первая попытка всё же дошла, получатель увидит это дважды. Сначала проверьте на самой площадке.",
          "If the first try did arrive, the recipient gets it twice. Look on the platform itself first.",
        )}
      </p>
    </Ask>
  );
}

export function DiscardDialog(props: { onConfirm(): Promise<void>; onClose(): void }): JSX.Element {
  return (
    <Ask {...props} danger title={t("Сбросить правку", "Discard your edit")} confirm={t("Сбросить", "Discard")}>
      <p>
        {t(
          "Набранное пропадёт, черновик останется в очереди.",
          "What you typed is lost, and the draft stays in the queue.",
        )}
      </p>
    </Ask>
  );
}
