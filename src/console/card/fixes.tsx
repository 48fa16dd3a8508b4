import { BookPlus, Eraser } from "lucide-preact";
import type { JSX, Ref } from "preact";
import type { Draft, Finding, Fix, Fixes } from "../../client/index.js";
import { isOwner } from "../state/session.js";
import { Text } from "../text/text.js";
import { Button, Hint } from "../ui/button.js";
import { t } from "../words/language.js";
import { Findings } from "./findings.js";
import { Outgoing } from "./outgoing.js";

export type Listable = Fixes["listable"][number];

interface ChoicesProps {
  fixes: readonly Fix[];
  chosen?: Fix | undefined;
  onChoose(fix: Fix): void;
}

export function FixChoices({ fixes, chosen, onChoose }: ChoicesProps): JSX.Element {
  return (
    <fieldset class="chips" aria-label={t("Исправления", "Fixes")}>
      {fixes.map((fix, index) => {
        const keys = index < 9 ? String(index + 1) : undefined;
        return (
          <button
            key={index}
            type="button"
            aria-pressed={chosen && fix === chosen}
            aria-keyshortcuts={keys}
            onClick={() => onChoose(fix)}
          >
            <Hint keys={keys} />
            <span>
              <Text>{fix.label}</Text>
            </span>
          </button>
        );
      })}
    </fieldset>
  );
}

interface PreviewProps extends ChoicesProps {
  draft: Draft;
  place: Ref<HTMLElement>;
}

export function FixPreview({ draft: { fields }, place, ...choices }: PreviewProps): JSX.Element {
  const { chosen } = choices;
  const title = chosen ? t("После исправления", "After the fix") : t("Выберите исправление", "Choose a fix");
  return (
    <section ref={chosen && place} class={chosen ? "stack tight fixed" : "stack tight"} aria-label={title}>
      <h2 class="caption">{title}</h2>
      {chosen && (
        <>
          <Outgoing
            draft={{ fields }}
            texts={chosen.fields}
            findings={chosen.findings}
            inserted={Object.values(chosen.recipe.with ?? {})}
          />
          <Findings findings={chosen.findings} />
        </>
      )}
      <FixChoices {...choices} />
    </section>
  );
}

interface ToolsProps {
  finding: Finding;
  advice: Fixes | undefined;
  off: boolean;
  onFix(fix: Fix): void;
  onList(listable: Listable): void;
}

/** What can be done about one finding, leaving the others as they are. */
export function FindingTools({ finding, advice, off, onFix, onList }: ToolsProps): JSX.Element {
  const listable = isOwner() && advice?.listable.find((row) => row.finding === finding.id);
  const own = advice?.fixes.find(({ all, resolves }) => !all && resolves.includes(finding.id));
  const fixIt = t("Исправить", "Fix");
  const listIt = t("В словарь", "List it");
  return (
    <div class="tools">
      {own && (
        <Button look="quiet" icon={Eraser} label={`${fixIt}: ${own.label}`} off={off} onClick={() => onFix(own)}>
          {fixIt}
        </Button>
      )}
      {listable && (
        <Button
          look="quiet"
          icon={BookPlus}
          label={`${listIt}: ${listable.value}`}
          keys="D"
          off={off}
          onClick={() => onList(listable)}
        >
          {listIt}
        </Button>
      )}
    </div>
  );
}
