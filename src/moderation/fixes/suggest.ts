import type { Recipe } from "../../api/moderation.js";
import type { Finding, Localized } from "../../check/types.js";
import type { Actor } from "../../gate/actor.js";
import { currentLists } from "../../gate/dictionaries/lists.js";
import { type Draft, findingId, getDraft } from "../../gate/draft.js";
import { channelOf, type Gate, shopOf } from "../../gate/gate.js";
import { applyEdits, blocking, type Edits, judge, mainField } from "../../gate/judge.js";
import { applyRecipe, editableField, type Fixed, keyOf } from "./apply.js";
import { ownValues } from "./own.js";
import { sentenceAround } from "./sentence.js";
import { NAMES_MESSENGER } from "./words.js";

export interface Suggestion extends Fixed {
  label: Localized;
  recipe: Recipe;
  resolves: string[];
  all: boolean;
  passes: boolean;
}

/** Fixes for one value at a time are offered for this many values, each with this many replacements. */
const MOST_VALUES = 5;
const MOST_REPLACEMENTS = 2;
const QUOTED_LENGTH = 30;

function labelOf({ method, value, with: replacements = {} }: Recipe, findings: readonly Finding[]): Localized {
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

/**
 * Whether the shop's own value is probably what the reply should have said. It is not for a code that the shop never
 * had, which would give a discount to whoever planted it; nor for another site's page; nor for a messenger's number.
 */
function wantsReplacing(finding: Finding, text: string): boolean {
  if (finding.kind === "promo") return finding.code !== "promo.unlisted";
  const { start, end } = sentenceAround(text, finding);
  return finding.kind !== "link" && !(finding.kind === "phone" && NAMES_MESSENGER.test(text.slice(start, end)));
}

/** The draft with a moderator's edits, and the one-tap fixes for what is still wrong with it, best first. */
export async function suggestFixes(
  gate: Gate,
  actor: Actor,
  id: string,
  edits: Edits,
): Promise<{ draft: Draft; fixes: Suggestion[] }> {
  const stored = await getDraft(gate.store, actor, id);
  const { channel } = stored;
  if (stored.status !== "held" || stored.erased) return { draft: stored, fixes: [] };
  const shop = shopOf(gate, actor, stored.shop);
  const lists = await currentLists(gate, gate.store, shop);
  const edited = applyEdits(stored, edits);
  const content = { ...edited, findings: judge(lists, channel, edited), waived: undefined };
  const draft = { ...stored, content };
  if (channel === "action") return { draft, fixes: [] };

  const pending = { ...edits.fields };
  if (edits.text !== undefined)
    pending[mainField(channelOf(channel).fields(stored.content))?.name ?? "text"] = edits.text;
  const fixable = content.findings.filter((finding) => editableField(stored, content, finding));
  const firsts = [...new Map(fixable.toReversed().map((finding) => [keyOf(finding), finding])).values()].reverse();
  const own = new Map(
    firsts.slice(0, MOST_VALUES).map((finding) => [keyOf(finding), ownValues(lists, channel, finding, gate.now())]),
  );
  const textOf = (finding: Finding): string => {
    const field = editableField(stored, content, finding);
    return field?.type === "text" ? field.text : "";
  };

  const ranked: (Suggestion & { rank: number })[] = [];
  for (const value of [undefined, ...(firsts.length > 1 ? own.keys() : [])]) {
    const findings = fixable.filter((finding) => value === undefined || keyOf(finding) === value);
    const replaceable = firsts.filter((finding) => findings.includes(finding) && own.get(keyOf(finding))?.length);
    const recipes: Recipe[] = [
      { method: "sentence", value },
      { method: "fragment", value },
    ];
    for (let choice = 0; choice < MOST_REPLACEMENTS && replaceable.length > 0; choice++) {
      const pairs = replaceable.map(keyOf).map((key) => [key, own.get(key)?.[choice] ?? own.get(key)?.[0]]);
      recipes.push({ method: "replace", value, with: Object.fromEntries(pairs) });
    }
    for (const [index, recipe] of recipes.entries()) {
      const fixed = applyRecipe(lists, stored, recipe, pending);
      if (!fixed) continue;
      const apt = index === 2 && fixed.sure && replaceable.every((finding) => wantsReplacing(finding, textOf(finding)));
      const rank = { fragment: fixed.sure ? 0 : 3, replace: apt ? 1 : 4, sentence: 2 }[recipe.method];
      const passes = blocking(shop, channel, fixed.content).length === 0;
      const all = value === undefined;
      ranked.push({
        ...fixed,
        label: labelOf(recipe, findings),
        recipe,
        resolves: findings.map(findingId),
        all,
        passes,
        rank,
      });
    }
  }

  // Of recipes that give the same texts the first is kept, whose label says best what happens.
  const distinct = new Map(ranked.toReversed().map((fix) => [JSON.stringify(fix.content.payload), fix]));
  const fixes = ranked.filter((fix) => distinct.get(JSON.stringify(fix.content.payload)) === fix);
  return {
    draft,
    fixes: fixes.sort(
      (a, b) => Number(b.passes) - Number(a.passes) || Number(b.all) - Number(a.all) || a.rank - b.rank,
    ),
  };
}
