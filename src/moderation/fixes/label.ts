import type { Recipe } from "../../api/moderation.js";
import type { Finding, Localized } from "../../check/types.js";
import { keyOf } from "./apply.js";

const QUOTED_LENGTH = 30;

/** What a button for this recipe says. `findings` are those that it deals with. */
export function labelOf({ method, value, with: replacements = {} }: Recipe, findings: readonly Finding[]): Localized {
  const several = value === undefined && new Set(findings.map(keyOf)).size > 1;
  if (method === "replace") {
    const put = [...new Set(Object.values(replacements))].join(", ");
    const rest = findings.some((finding) => finding.kind !== "offer" && !Object.hasOwn(replacements, keyOf(finding)));
    return {
      ru: `Заменить на ${put}${rest ? ", остальное убрать" : ""}`,
      en: `Replace with ${put}${rest ? ", remove the rest" : ""}`,
    };
  }
  if (findings.every(({ kind }) => kind === "hidden")) return { ru: "Убрать скрытое", en: "Remove what is hidden" };
  const quoted = value && (value.length > QUOTED_LENGTH ? `${value.slice(0, QUOTED_LENGTH).toWellFormed()}…` : value);
  if (method === "fragment") {
    if (quoted) return { ru: `Убрать ${quoted}`, en: `Remove ${quoted}` };
    return several
      ? { ru: "Убрать фрагменты", en: "Remove the fragments" }
      : { ru: "Убрать фрагмент", en: "Remove the fragment" };
  }
  if (quoted) return { ru: `Убрать предложение с ${quoted}`, en: `Remove the sentence with ${quoted}` };
  return several
    ? { ru: "Убрать эти предложения", en: "Remove these sentences" }
    : { ru: "Убрать предложение", en: "Remove the sentence" };
}
