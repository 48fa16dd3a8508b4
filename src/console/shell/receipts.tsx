import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Draft } from "../../client/index.js";
import { SECOND } from "../../time.js";
import { dismiss, receipts } from "../state/receipts.js";
import { addressOf, route } from "../state/route.js";
import { useLoad } from "../state/use-load.js";
import { STATUS_TONES } from "../ui/badges.js";
import { Button } from "../ui/button.js";
import { Notice, type Tone } from "../ui/notice.js";
import { t } from "../words/language.js";
import { statusName } from "../words/names.js";

/** Bad news stays until it is closed, and shows even when a newer receipt has come. */
const LIFETIMES: Partial<Record<Tone, number>> = {
  good: 5 * SECOND,
  plain: 5 * SECOND,
  warn: 12 * SECOND,
  info: 20 * SECOND,
};

interface Props {
  id: number;
  newest: boolean;
}

function Toast({
  id,
  newest,
  tone,
  children,
}: Props & { tone: Tone; children: ComponentChildren }): JSX.Element | null {
  useEffect(() => {
    const lifetime = LIFETIMES[tone];
    const timer = lifetime && window.setTimeout(() => dismiss(id), lifetime);
    return () => clearTimeout(timer);
  }, [id, tone]);
  if (!newest && tone !== "bad") return null;
  return (
    <Notice
      tone={tone}
      action={<Button look="quiet" icon={X} label={t("Закрыть", "Close")} onClick={() => dismiss(id)} />}
    >
      {children}
    </Notice>
  );
}

function Delivery({ draft, ...toast }: Props & { draft: Draft }): JSX.Element {
  const { status } = useLoad((api) => api.draft(draft.id), draft.id, { everyMs: SECOND }).data ?? draft;
  const news =
    status === "held" && draft.status === "held"
      ? t("Нужен ещё один человек", "It needs another person")
      : statusName(status);
  // Beside another draft's card, a bare "Sent" would seem to be about that one.
  const open = route.value.query.draft ?? draft.id;
  return (
    <Toast {...toast} tone={STATUS_TONES[status]}>
      {open !== draft.id && t("Прошлый черновик: ", "Earlier draft: ")}
      {news}
      {" · "}
      <a href={addressOf("history", { draft: draft.id })} onClick={() => dismiss(toast.id)}>
        {t("открыть", "open")}
      </a>
    </Toast>
  );
}

export function Receipts(): JSX.Element {
  return (
    <section class="receipts" aria-label={t("Итоги действий", "Results")} aria-live="polite">
      {receipts.value.map((receipt, index, all) => {
        const props = { id: receipt.key, newest: index === all.length - 1 };
        return "draft" in receipt ? (
          <Delivery key={receipt.key} {...props} draft={receipt.draft} />
        ) : (
          <Toast key={receipt.key} {...props} tone={receipt.tone}>
            {receipt.text}
          </Toast>
        );
      })}
    </section>
  );
}
