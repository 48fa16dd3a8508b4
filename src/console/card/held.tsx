import { Check, Pencil, Send, Undo2, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Finding, Fix } from "../../client/index.js";
import { AddDialog } from "../dictionaries/add.js";
import { editOf, saveEdit, type Texts } from "../state/edits.js";
import { connected } from "../state/session.js";
import { useAction } from "../state/use-action.js";
import { TYPING_MS, useLoad } from "../state/use-load.js";
import { Button } from "../ui/button.js";
import { Failure, Notice } from "../ui/notice.js";
import { t } from "../words/language.js";
import { type Decide, useSettled } from "./decision.js";
import { DiscardDialog, RejectDialog, WaiveDialog } from "./dialogs.js";
import { Findings, isRequest } from "./findings.js";
import { FindingTools, FixChoices, FixPreview, type Listable } from "./fixes.js";
import { Frame, type FrameProps } from "./frame.js";
import { Outgoing, Stored } from "./outgoing.js";

/** False, after scrolling to it, if none of the text that would go out is on the screen yet. */
function bringIntoView(preview: HTMLElement | null): boolean {
  const text = preview?.querySelector(".message")?.getBoundingClientRect();
  const frame = preview?.closest(".card-body")?.getBoundingClientRect();
  const FIRST_LINE = 36;
  if (!text || !frame || text.top + FIRST_LINE <= frame.bottom) return true;
  preview?.scrollIntoView({ block: "nearest" });
  return false;
}

interface Props {
  frame: FrameProps;
  decide: Decide;
  /** Someone else has changed it, so nothing here may act. */
  stale: boolean;
  /** Draws the way to decide the draft's whole group, given the fix that is chosen. */
  group(fix: Fix | undefined): ComponentChildren;
  onListed(): void;
}

export function HeldCard({ frame, decide, stale, group, onListed }: Props): JSX.Element {
  const { draft } = frame;
  const { id, version } = draft;
  const texts = editOf(id);
  const [choice, setChoice] = useState<number>();
  const [asking, setAsking] = useState<"reject" | "waive" | "discard" | Listable>();
  const { busy, error, run } = useAction();
  const shown = useRef<HTMLElement>(null);
  /** The edit as it began: while it is still that, discarding it loses nothing. */
  const untyped = useRef<Texts | undefined>(undefined);

  const check = useLoad((api) => api.fixes(id, { fields: texts }), [id, version, texts], {
    afterMs: texts ? TYPING_MS : 0,
  });
  const answer = check.data?.draft.version === version ? check.data : undefined;
  const checked = check.current ? answer : undefined;
  // While typing, the last answer stays up so that nothing flickers; only `checked` can let anything go.
  const advice = texts ? answer : checked;
  const findings = advice?.draft.findings ?? draft.findings;
  const whole = advice?.fixes.filter(({ all }) => all) ?? [];
  const fix = texts
    ? undefined
    : whole.find(({ recommended }, index) => (choice === undefined ? recommended : index === choice));

  const fields = fix?.fields ?? texts;
  const remaining = fix?.findings ?? findings;
  const blank = draft.text.trim() !== "" && checked?.draft.text.trim() === "";
  const sendable = remaining.every(isRequest);
  const editable = draft.fields.some((field) => field.editable);
  const settled = useSettled(JSON.stringify([version, texts ? "editing" : [checked !== undefined, whole[0]?.fields]]));
  const locked = stale || busy;

  const discard = (): void => saveEdit(id, undefined);
  function edit(start: Texts): void {
    if (!texts) untyped.current = start;
    saveEdit(id, start);
  }
  function send(): void {
    if (!bringIntoView(shown.current)) return;
    const approval = { version, fields, waive: remaining.map((finding) => finding.id) };
    void run(() => decide((api) => api.approve(id, approval)).finally(check.reload));
  }

  const toolsFor = (finding: Finding): JSX.Element => (
    <FindingTools
      finding={finding}
      advice={advice}
      off={locked || !checked}
      onFix={(one) => edit(one.fields)}
      onList={setAsking}
    />
  );

  const sendName = fix
    ? t("Отправить с правкой", "Send the fixed reply")
    : draft.channel === "action"
      ? t("Разрешить", "Allow")
      : t("Отправить", "Send");
  const offersSend = sendable || texts !== undefined || (!checked && check.error === undefined);
  const editButton = !texts && editable && (
    <Button
      icon={Pencil}
      look={offersSend ? undefined : "primary"}
      keys="E"
      off={locked}
      onClick={() => edit(fields ?? {})}
    >
      {t("Править", "Edit")}
    </Button>
  );
  const faultless = findings.every(isRequest);
  const others = (
    <>
      <Button icon={X} keys="R" off={locked} onClick={() => setAsking("reject")}>
        {t("Отклонить", "Reject")}
      </Button>
      {(texts || !faultless) && (
        <Button
          icon={Check}
          keys="A"
          off={locked || faultless || (texts && !checked) || blank}
          onClick={() => setAsking("waive")}
        >
          {t("Как есть", "As is")}
        </Button>
      )}
      {texts && (
        <Button icon={Undo2} off={busy} onClick={() => (texts === untyped.current ? discard() : setAsking("discard"))}>
          {t("Сбросить", "Discard")}
        </Button>
      )}
      {offersSend && editButton}
    </>
  );
  const main = (
    <>
      {!texts && group(fix?.passes ? fix : undefined)}
      {offersSend ? (
        <Button
          look="primary"
          icon={Send}
          keys="Control+Enter"
          off={locked || !settled || !checked || !sendable || blank}
          onClick={send}
        >
          {sendName}
        </Button>
      ) : (
        editButton
      )}
    </>
  );
  const dialog = { draft, decide, onClose: () => setAsking(undefined) };

  return (
    <Frame {...frame} actions={{ others, main }} error={error}>
      <section ref={fix ? undefined : shown} class="stack tight">
        <h2 class="caption">
          {texts
            ? t("Ваша правка", "Your edit")
            : draft.channel === "action"
              ? t("Параметры вызова", "The call's parameters")
              : t("Черновик", "The draft")}
        </h2>
        {texts ? (
          <Outgoing draft={draft} texts={texts} findings={findings} onEdit={(typed) => saveEdit(id, typed)} />
        ) : (
          <Stored draft={draft} findings={findings} />
        )}
        <Findings findings={findings} tools={toolsFor} />
        {texts && whole.length > 0 && <FixChoices fixes={whole} onChoose={(one) => checked && edit(one.fields)} />}
        {blank && (
          <Notice tone="warn">
            {t(
              "Текст пуст. Напишите ответ или отклоните черновик.",
              "The text is empty. Write a reply, or reject the draft.",
            )}
          </Notice>
        )}
        {!blank && advice && findings.length === 0 && check.error === undefined && (
          <Notice tone="good">{t("Замечаний нет.", "Nothing to flag.")}</Notice>
        )}
        {texts && !connected.value ? (
          <Notice tone="info">
            {t(
              "Правка сохранена на этом устройстве. Проверим её, когда вернётся связь.",
              "Your edit is saved on this device. It is checked once the connection is back.",
            )}
          </Notice>
        ) : (
          !stale && <Failure error={check.error} retry={check.reload} />
        )}
      </section>
      {!texts && whole.length > 0 && (
        <FixPreview
          draft={draft}
          place={shown}
          fixes={whole}
          chosen={fix}
          onChoose={(one) => setChoice(whole.indexOf(one))}
        />
      )}
      {!stale && asking === "discard" && <DiscardDialog onConfirm={async () => discard()} onClose={dialog.onClose} />}
      {!stale && asking === "reject" && <RejectDialog {...dialog} />}
      {!stale && asking === "waive" && (
        <WaiveDialog
          {...dialog}
          findings={findings}
          texts={texts}
          decide={(request) => decide(request).finally(check.reload)}
        />
      )}
      {typeof asking === "object" && (
        <AddDialog
          shop={draft.shop}
          dictionary={asking.dictionary}
          value={asking.value}
          onDone={onListed}
          onClose={dialog.onClose}
        />
      )}
    </Frame>
  );
}
