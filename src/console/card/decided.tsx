import { Check, Pencil, Send, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../state/use-action.js";
import { Button } from "../ui/button.js";
import { Notice } from "../ui/notice.js";
import { t } from "../words/language.js";
import { type Decide, useSettled } from "./decision.js";
import { RejectDialog, ResendDialog } from "./dialogs.js";
import { Findings } from "./findings.js";
import { Frame, type FrameProps } from "./frame.js";
import { Stored } from "./outgoing.js";

/** A draft that is past the queue. A few of its states still leave a person something to do. */
export function DecidedCard({ frame, decide }: { frame: FrameProps; decide: Decide }): JSX.Element {
  const { draft } = frame;
  const { id, version, status, erased } = draft;
  const [asking, setAsking] = useState<"reject" | "resend">();
  const { busy, error, run } = useAction();
  const off = !useSettled(`${version} ${status}`) || busy;
  const dialog = { draft, decide, onClose: () => setAsking(undefined) };
  const stoppable = status === "queued" || status === "released" || status === "unknown";

  const others = (
    <>
      {stoppable && (
        <Button icon={X} keys="R" off={off} onClick={() => setAsking("reject")}>
          {t("Не отправлять", "Do not send")}
        </Button>
      )}
      {status === "unknown" && (
        <Button icon={Send} off={off} onClick={() => setAsking("resend")}>
          {t("Отправить ещё раз", "Send again")}
        </Button>
      )}
    </>
  );
  const main = (
    <>
      {status === "unknown" && (
        <Button
          look="primary"
          icon={Check}
          keys="A"
          off={off}
          onClick={() => run(() => decide((api) => api.settle(id, { version, as: "sent" })))}
        >
          {t("Дошло", "It arrived")}
        </Button>
      )}
      {status === "refused" && (
        <Button
          look="primary"
          icon={Pencil}
          keys="E"
          off={off}
          onClick={() => run(() => decide((api) => api.reopen(id, { version })))}
        >
          {t("Вернуть на правку", "Reopen to edit")}
        </Button>
      )}
    </>
  );

  return (
    <Frame
      {...frame}
      actions={!erased && (stoppable || status === "refused") ? { others, main } : undefined}
      error={error}
    >
      {erased ? (
        <Notice tone="plain">
          {t("Текст стёрт по сроку хранения.", "The text is past the retention period and was erased.")}
        </Notice>
      ) : (
        <section class="stack tight">
          <h2 class="caption">
            {draft.channel === "action" ? t("Параметры вызова", "The call's parameters") : t("Ответ", "The reply")}
          </h2>
          <Stored draft={draft} findings={draft.findings} />
          <Findings findings={draft.findings} />
        </section>
      )}
      {stoppable && !frame.news && asking === "reject" && <RejectDialog {...dialog} />}
      {!frame.news && asking === "resend" && <ResendDialog {...dialog} />}
    </Frame>
  );
}
