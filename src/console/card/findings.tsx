import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Finding } from "../../client/index.js";
import { Text } from "../text/text.js";
import { Button } from "../ui/button.js";
import { counted } from "../words/format.js";
import { t } from "../words/language.js";
import { kindName } from "../words/names.js";

const SHOWN_AT_FIRST = 12;

/** It asks for a person's yes and finds no fault, so that yes needs no excuse. */
export const isRequest = ({ code }: Finding): boolean => code === "rule.asked" || code.startsWith("action.");

interface Props {
  findings: readonly Finding[];
  /** What can be done about one finding. */
  tools?: (finding: Finding) => ComponentChildren;
}

export function Findings({ findings, tools }: Props): JSX.Element | null {
  const [most, setMost] = useState(SHOWN_AT_FIRST);
  if (findings.length === 0) return null;
  return (
    <>
      <ol class="findings" aria-label={t("Замечания", "Findings")}>
        {findings.slice(0, most).map((finding, index) => (
          <li key={finding.id}>
            <span class="number" aria-hidden="true">
              {findings.length > 1 ? index + 1 : "!"}
            </span>
            <div class="grow">
              <p>
                <span class="offscreen">{kindName(finding.kind)}: </span>
                <Text>{finding.message}</Text>{" "}
                {finding.waived && <span class="badge plain">{t("пропущено человеком", "let through")}</span>}
              </p>
              {finding.target && finding.target !== finding.text && (
                <p class="muted">
                  {t("Ведёт на", "Really leads to")}{" "}
                  <code>
                    <Text>{finding.target}</Text>
                  </code>
                </p>
              )}
            </div>
            {tools?.(finding)}
          </li>
        ))}
      </ol>
      {findings.length > most && (
        <Button look="quiet" onClick={() => setMost(findings.length)}>
          {t("Ещё", "Show")} {counted(findings.length - most, "reason")}
        </Button>
      )}
    </>
  );
}
