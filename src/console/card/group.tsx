import { Layers } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Draft, Fix, Group, GroupDecision } from "../../client/index.js";
import { announce } from "../state/receipts.js";
import { call } from "../state/session.js";
import { useLoad } from "../state/use-load.js";
import { Excerpt } from "../text/text.js";
import { Button } from "../ui/button.js";
import { Ask } from "../ui/dialog.js";
import { Switcher } from "../ui/fields.js";
import { Pending } from "../ui/notice.js";
import { counted, number } from "../words/format.js";
import { t } from "../words/language.js";
import { needsOwner, OwnerOnly, Reason } from "./dialogs.js";

const MEMBERS_SHOWN = 50;

interface Props {
  item: { group: Group; size: number };
  draft: Draft;
  fix: Fix | undefined;
  onDone(): Promise<void>;
}

function GroupDialog({ item, draft, fix, onDone, onClose }: Props & { onClose(): void }): JSX.Element {
  // What was counted when the dialog opened is what gets decided, whatever arrives meanwhile.
  const [{ group, size }] = useState(item);
  const [decision, setDecision] = useState<GroupDecision["decision"]>(fix ? "fix" : "reject");
  const [reason, setReason] = useState("");
  const members = useLoad((api) => api.groupDrafts(group, { limit: Math.min(size, MEMBERS_SHOWN) }), group);
  const barred = decision === "approve" && needsOwner(draft.findings);
  const options = [
    ["fix", t("Исправить", "Fix")],
    ["approve", t("Как есть", "As is")],
    ["reject", t("Отклонить", "Reject")],
  ] as const;
  const all = number(size);
  const confirm = {
    fix: t(`Исправить и отправить (${all})`, `Fix and send ${all}`),
    approve: t(`Одобрить (${all})`, `Approve ${all}`),
    reject: t(`Отклонить (${all})`, `Reject ${all}`),
  }[decision];

  async function decide(): Promise<void> {
    const recipe = decision === "fix" ? fix?.recipe : undefined;
    const { decided } = await call((api) =>
      api.decideGroup({ group, decision, recipe, reason: reason.trim() || undefined }),
    );
    const done = `${t("Решено", "Decided")}: ${counted(decided, "draft")}.`;
    const rest = t(
      `Остальные (${number(size - decided)}) уже изменились или требуют отдельного решения.`,
      `The other ${number(size - decided)} had changed or must be decided singly.`,
    );
    announce(decided < size ? { tone: "warn", text: `${done} ${rest}` } : { tone: "good", text: done });
    await onDone();
  }

  return (
    <Ask
      title={`${counted(size, "draft")} ${t("с одной причиной", "held for the same reason")}`}
      confirm={confirm}
      danger={decision === "reject"}
      off={!members.data || barred || (decision === "approve" && !reason.trim())}
      onConfirm={decide}
      onClose={onClose}
    >
      {members.data ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        <ul class="members" tabIndex={0} aria-label={t("Черновики группы", "The group's drafts")}>
          {members.data.items.map((member) => (
            <li key={member.id}>
              <Excerpt draft={member} />
            </li>
          ))}
          {size > MEMBERS_SHOWN && (
            <li class="muted">
              {t(`И ещё ${number(size - MEMBERS_SHOWN)}`, `And ${number(size - MEMBERS_SHOWN)} more`)}
            </li>
          )}
        </ul>
      ) : (
        <Pending {...members} />
      )}
      <Switcher
        label={t("Решение", "Decision")}
        value={decision}
        options={options.slice(fix ? 0 : 1)}
        onChange={(value) => {
          setDecision(value);
          setReason("");
        }}
      />
      {decision === "fix" ? (
        <p>
          <strong>{fix?.label}.</strong>{" "}
          {t(
            "Каждый ответ проверится заново; не прошедшие останутся в очереди.",
            "Each reply is checked again, and any that fails stays in the queue.",
          )}
        </p>
      ) : barred ? (
        <OwnerOnly />
      ) : (
        <Reason approving={decision === "approve"} value={reason} onChange={setReason} />
      )}
    </Ask>
  );
}

export function GroupOffer(props: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  const { size } = props.item;
  return (
    <>
      <Button icon={Layers} keys="G" onClick={() => setOpen(true)}>
        {t(`Все ${number(size)}`, `All ${number(size)}`)}
      </Button>
      {open && <GroupDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
