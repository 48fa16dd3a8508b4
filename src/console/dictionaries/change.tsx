import type { ComponentChildren, JSX } from "preact";
import type { DictionaryResult, ModerationClient, Replay } from "../../client/index.js";
import { announce } from "../state/receipts.js";
import { call } from "../state/session.js";
import { TYPING_MS, useLoad } from "../state/use-load.js";
import { Excerpt, Text } from "../text/text.js";
import { Ask } from "../ui/dialog.js";
import { Failure, Notice } from "../ui/notice.js";
import { counted, number } from "../words/format.js";
import { t } from "../words/language.js";

const EXAMPLES = 3;

function Effect({ replay: { checked, wouldSend, wouldPass, wouldHold, flips } }: { replay: Replay }): JSX.Element {
  const lines = [
    wouldSend > 0 &&
      t(
        `Сразу уйдёт из очереди: ${counted(wouldSend, "draft")}.`,
        `${counted(wouldSend, "draft")} in the queue will go out at once.`,
      ),
    wouldPass > wouldSend &&
      t(
        `Из прежних прошли бы ещё: ${number(wouldPass - wouldSend)}.`,
        `Of past drafts, ${number(wouldPass - wouldSend)} more would have passed.`,
      ),
    wouldHold > 0 &&
      t(
        `Из прежних были бы задержаны: ${number(wouldHold)}.`,
        `Of past drafts, ${number(wouldHold)} would have been held.`,
      ),
  ].filter(Boolean);
  const calm = t(
    `Прежние вердикты не меняются (проверено: ${number(checked)}).`,
    `No past verdict changes (${number(checked)} checked).`,
  );
  return (
    <>
      <Notice tone={lines.length > 0 ? "info" : "plain"}>{lines.join(" ") || calm}</Notice>
      {flips.length > 0 && (
        <ul class="examples">
          {flips.slice(0, EXAMPLES).map((flip) => (
            <li key={flip.id} class="excerpt">
              <Excerpt draft={flip} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

export interface ChangeProps {
  onDone(): unknown;
  onClose(): void;
}

interface Props extends ChangeProps {
  title: string;
  confirm: string;
  danger?: boolean;
  /** What is to change, or undefined while the form does not say yet. */
  subject: unknown;
  change(client: ModerationClient, preview: boolean): Promise<DictionaryResult>;
  children?: ComponentChildren;
}

/** Any change to a dictionary. It can be confirmed only once its effect on past and held drafts is on the screen. */
export function ChangeDialog({ subject, change, onDone, children, ...dialog }: Props): JSX.Element {
  const preview = useLoad(async (api) => (subject === undefined ? undefined : change(api, true)), subject, {
    afterMs: TYPING_MS,
  });
  const result = preview.error === undefined ? preview.data : undefined;

  async function apply(): Promise<void> {
    const { cleared } = await call((api) => change(api, false));
    const sent = cleared > 0 ? ` ${t("Ушло из очереди", "Left the queue")}: ${counted(cleared, "draft")}.` : "";
    announce({ tone: "good", text: t("Словарь обновлён.", "The dictionary is updated.") + sent });
    await onDone();
  }

  return (
    <Ask {...dialog} off={!result || !preview.current} onConfirm={apply}>
      {children}
      <div class="stack tight effect">
        <Failure error={preview.error} />
        {subject !== undefined && !result && preview.error === undefined && (
          <p class="muted">{t("Проверяем…", "Checking…")}</p>
        )}
        {result && result.added > 0 && (
          <p>
            {counted(result.added, "entry")}:{" "}
            <code>
              <Text>{result.values.slice(0, EXAMPLES).join(", ") + (result.added > EXAMPLES ? ", …" : "")}</Text>
            </code>
          </p>
        )}
        {result?.warnings.map((warning) => (
          <Notice key={warning} tone="warn">
            {warning}
          </Notice>
        ))}
        {result?.replay && <Effect replay={result.replay} />}
      </div>
    </Ask>
  );
}
