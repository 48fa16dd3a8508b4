import type * as api from "../../../api/moderation.js";
import type { Language } from "../../../check/types.js";
import { fieldsOf, mainField } from "../../../gate/judge.js";
import type { Replay } from "../../../moderation/replay.js";
import { isoTime, presentFindings } from "../../present.js";

export function presentReplay({ flips, ...counts }: Replay, language: Language): api.Replay {
  return {
    ...counts,
    flips: flips.map(({ draft: { id, createdAt, channel, status, content }, becomes, findings }) => ({
      id,
      createdAt: isoTime(createdAt),
      channel,
      status,
      text: mainField(fieldsOf(channel, content))?.text ?? "",
      becomes,
      findings: presentFindings(findings, language),
    })),
  };
}
