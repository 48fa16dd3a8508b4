import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Draft, TrailStep } from "../../client/index.js";
import { useLoad } from "../state/use-load.js";
import { Text } from "../text/text.js";
import { StatusBadge } from "../ui/badges.js";
import { Pending } from "../ui/notice.js";
import { moment } from "../words/format.js";
import { t } from "../words/language.js";
import { stepName } from "../words/names.js";
import { Outgoing, Parameters } from "./outgoing.js";

/** Its content is drawn, and so loaded, only while it is open. */
function Fold({
  title,
  open: atFirst = false,
  children,
}: {
  title: string;
  open?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const [open, setOpen] = useState(atFirst);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}

const wordsOf = ({ content }: TrailStep): string => JSON.stringify(content?.fields.map(({ text }) => text));

function Steps({ draft }: { draft: Draft }): JSX.Element {
  const trail = useLoad((api) => api.trail(draft.id), [draft.id, draft.updatedAt]);
  if (!trail.data) return <Pending {...trail} />;
  const versions = trail.data.steps.filter(({ content }) => content);
  const rewrites = versions.filter(
    (step, index) => index === 0 || wordsOf(step) !== wordsOf(versions[index - 1] as TrailStep),
  );
  return (
    <ol class="trail">
      {trail.data.steps.map((step) => (
        <li key={step.seq}>
          <p class="facts">
            <strong>{stepName(step.action)}</strong>
            {step.person && step.credential !== "system" && <span>{step.person}</span>}
            <time dateTime={step.at}>{moment(step.at)}</time>
            {step.status && <StatusBadge status={step.status} />}
          </p>
          {step.reason && (
            <p class="lines">
              {t("Причина", "Reason")}: <Text>{step.reason}</Text>
            </p>
          )}
          {step.note && (
            <p class="lines">
              <Text>{step.note}</Text>
            </p>
          )}
          {step.content && rewrites.length > 1 && rewrites.includes(step) && (
            <Outgoing draft={step.content} findings={step.content.findings} />
          )}
          {step.details && (
            <Fold title={t("Подробности", "Details")}>
              <Parameters of={step.details} />
            </Fold>
          )}
        </li>
      ))}
    </ol>
  );
}

/** The draft's whole life, and the call exactly as it is stored. */
export function Record({ draft, open }: { draft: Draft; open: boolean }): JSX.Element {
  const { id, version, operation, target, payload, remoteId } = draft;
  return (
    <div class="record">
      <Fold title={t("Что происходило", "What happened")} open={open}>
        <Steps draft={draft} />
      </Fold>
      <Fold title={t("Запрос целиком", "The exact request")}>
        <Parameters of={{ id, version, operation, target, payload, ...(remoteId && { remoteId }) }} />
      </Fold>
    </div>
  );
}
