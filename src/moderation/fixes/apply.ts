import type { Recipe } from "../../api/moderation.js";
import { render } from "../../check/render/index.js";
import type { Field, Finding } from "../../check/types.js";
import type { Content, Draft } from "../../gate/draft.js";
import { channelOf, type Lists } from "../../gate/gate.js";
import { applyEdits, judge, mainField, rewrite } from "../../gate/judge.js";
import { Refusal } from "../../gate/refusal.js";
import { type Change, editField } from "./edit-field.js";
import { discountOf, rightAmount } from "./own.js";
import { HAS_WORDS } from "./words.js";

export interface Fixed {
  /** The edits that lead from the stored draft to `content`. */
  fields: Record<string, string>;
  content: Content;
  /** Every removal is certain to read well. */
  sure: boolean;
}

/** A draft with more to fix than this is for a person to rewrite. */
const MOST_FINDINGS = 12;
const MOST_STEPS = 2 * MOST_FINDINGS;
const BEYOND_REMOVAL = ["rule.markup", "rule.check-failed"];

/** What findings must share to be fixed by one recipe. */
export const keyOf = ({ value, text }: Finding): string => value ?? text;

const fieldsIn = ({ channel }: Draft, content: Content): readonly Field[] => channelOf(channel).fields(content);

export interface Fixable {
  finding: Finding;
  field: Field;
}

/** The findings that an edit could do away with, each with its field. */
export function fixableIn(draft: Draft, content: Content): Fixable[] {
  const named = new Set(content.findings.map(({ field }) => field));
  const editable = new Map<string | undefined, Field>();
  for (const field of fieldsIn(draft, content)) {
    const text = field.type === "text" ? field.text : field.type === "url" ? field.url : undefined;
    if (text !== undefined && named.has(field.name) && rewrite(draft.channel, content, field, text))
      editable.set(field.name, field);
  }
  return content.findings.flatMap((finding) => {
    const field = finding.wording || BEYOND_REMOVAL.includes(finding.code) ? undefined : editable.get(finding.field);
    return field ? [{ finding, field }] : [];
  });
}

/** For an amount that has become wrong because the recipe put in another code, the right one. */
function amountFor(lists: Lists, recipe: Recipe, finding: Finding): string | undefined {
  const code = String(finding.params?.code).toUpperCase();
  return Object.values(recipe.with ?? {}).some((value) => value.toUpperCase() === code)
    ? rightAmount(lists, finding)
    : undefined;
}

function changeFor(lists: Lists, recipe: Recipe, finding: Finding): Change {
  if (recipe.method !== "replace") return { method: recipe.method };
  const own = Object.hasOwn(recipe.with ?? {}, keyOf(finding)) ? recipe.with?.[keyOf(finding)] : undefined;
  const replacement = own ?? amountFor(lists, recipe, finding);
  return replacement ? { method: "replace", with: replacement } : { method: "fragment" };
}

function edited(lists: Lists, draft: Draft, fields: Record<string, string>): Content | undefined {
  try {
    const content = applyEdits(draft, { fields });
    return { ...content, findings: judge(lists, draft.channel, content), waived: undefined };
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function visibleText(draft: Draft, content: Content): string {
  const field = mainField(fieldsIn(draft, content));
  return field ? render(field.text, field.format ?? "plain").text : "";
}

const lettersBesides = (text: string, values: readonly string[]): number =>
  values.reduce((rest, value) => rest.replaceAll(value, ""), text).match(/\p{L}/gu)?.length ?? 0;

/** Whether less than half is left of the reply's own words, which are those that were neither flagged nor put in. */
export function removesMost(draft: Draft, recipe: Recipe, { content }: Fixed): boolean {
  const values = [...draft.content.findings.map(({ text }) => text), ...Object.values(recipe.with ?? {})];
  const lettersIn = (version: Content): number => lettersBesides(visibleText(draft, version), values);
  return 2 * lettersIn(content) < lettersIn(draft.content);
}

/** Not empty, not broken, and with no new code beside the old one's amount, which the check may not take for a promise. */
function isUsable(lists: Lists, draft: Draft, recipe: Recipe, content: Content): boolean {
  const text = visibleText(draft, content);
  const keepsOldAmount = Object.entries(recipe.with ?? {}).some(([old, code]) => {
    const [was, is] = [discountOf(lists, old)?.amount, discountOf(lists, code)?.amount];
    return was !== undefined && was !== is && text.replaceAll(code, "").match(/\d+/g)?.includes(String(was));
  });
  const emptied = !HAS_WORDS.test(text) && HAS_WORDS.test(visibleText(draft, draft.content));
  return !keepsOldAmount && !emptied && !content.findings.some(({ code }) => BEYOND_REMOVAL.includes(code));
}

/**
 * Deals with the recipe's findings one at a time, checking again after each, and then with any that this has caused,
 * such as a discount whose code is gone. `pending` are edits to start from. Undefined if the recipe does not fit.
 */
export function applyRecipe(
  lists: Lists,
  draft: Draft,
  recipe: Recipe,
  pending: Record<string, string> = {},
): Fixed | undefined {
  const fields = { ...pending };
  let content = edited(lists, draft, fields);
  const others = new Set(
    recipe.value === undefined ? [] : content?.findings.map(keyOf).filter((key) => key !== recipe.value),
  );
  let sure = true;

  for (let steps = 0; content && steps <= MOST_STEPS; steps++) {
    const due = fixableIn(draft, content)
      .filter(({ finding }) => !others.has(keyOf(finding)) || amountFor(lists, recipe, finding))
      .map((fixable) => ({ ...fixable, change: changeFor(lists, recipe, fixable.finding) }));
    // Replacements first, because they may settle other findings; and from the end, where an edit renames no field.
    const next = due.findLast(({ change }) => change.method === "replace") ?? due.at(-1);
    if (!next) return steps > 0 && isUsable(lists, draft, recipe, content) ? { fields, content, sure } : undefined;
    if (due.length > MOST_FINDINGS) return undefined;
    const edit = editField(next.field, next.finding, next.change);
    if (!edit || edit.text === fields[next.field.name]) return undefined;
    fields[next.field.name] = edit.text;
    sure &&= edit.sure;
    content = edited(lists, draft, fields);
  }
  return undefined;
}
