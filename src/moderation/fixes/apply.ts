import type { Recipe } from "../../api/moderation.js";
import { render } from "../../check/render/index.js";
import type { Field, Finding } from "../../check/types.js";
import type { Content, Draft } from "../../gate/draft.js";
import { channelOf, type Lists } from "../../gate/gate.js";
import { applyEdits, judge, mainField, rewrite } from "../../gate/judge.js";
import { Refusal } from "../../gate/refusal.js";
import { type Change, editField } from "./edit-field.js";

export interface Fixed {
  /** The edits that lead from the stored draft to `content`. */
  fields: Record<string, string>;
  content: Content;
  /** Every removal is certain to read well. */
  sure: boolean;
}

/** A draft with more to fix than this is for a person to rewrite. */
const MOST_STEPS = 24;
const BEYOND_REMOVAL = ["rule.markup", "rule.check-failed"];

/** What findings must share to be fixed by one recipe. */
export const keyOf = ({ value, text }: Finding): string => value ?? text;

const fieldsIn = ({ channel }: Draft, content: Content): readonly Field[] => channelOf(channel).fields(content);

/** The field that an edit could rid of this finding. */
export function editableField(draft: Draft, content: Content, finding: Finding): Field | undefined {
  if (finding.wording || BEYOND_REMOVAL.includes(finding.code)) return undefined;
  const field = fieldsIn(draft, content).find(({ name }) => name === finding.field);
  const text = field?.type === "text" ? field.text : field?.type === "url" ? field.url : undefined;
  return field && text !== undefined && rewrite(draft.channel, content, field, text) ? field : undefined;
}

/** The promised amount restated as what the code that was put in gives, where only the number differs. */
function amountFor(lists: Lists, recipe: Recipe, { code, text, params }: Finding): string | undefined {
  const promo = Object.values(recipe.with ?? {}).find(
    (value) => value.toUpperCase() === String(params?.code).toUpperCase(),
  );
  if (code !== "offer.wrong-amount" || !promo) return undefined;
  const discount = lists.snapshot.entries["promo-codes"].find(({ value }) => value === promo)?.discount;
  const restated = discount && text.replace(/\d(?:[\d\s.,]*\d)?/, String(discount.amount));
  return restated === text ? undefined : restated;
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

const isBlank = (field: Field | undefined): boolean =>
  field?.type === "text" && !/[\p{L}\d]/u.test(render(field.text, field.format ?? "plain").text);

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
  const start = edited(lists, draft, fields);
  const others = new Set(
    recipe.value === undefined ? [] : start?.findings.map(keyOf).filter((key) => key !== recipe.value),
  );
  const names = fieldsIn(draft, draft.content);
  let content = start;
  let sure = true;

  for (let steps = 0; content && steps <= MOST_STEPS; steps++) {
    const current: Content = content;
    const due = current.findings.filter((finding) => !others.has(keyOf(finding)) || amountFor(lists, recipe, finding));
    // Replacements first, because they may settle other findings; and from the end, where an edit renames no field.
    const ordered = [
      ...due.filter((finding) => changeFor(lists, recipe, finding).method !== "replace"),
      ...due.filter((finding) => changeFor(lists, recipe, finding).method === "replace"),
    ];
    const finding = ordered.findLast((one) => editableField(draft, current, one));
    const field = finding && editableField(draft, current, finding);
    if (!finding || !field) {
      const emptied = isBlank(mainField(fieldsIn(draft, current))) && !isBlank(mainField(names));
      const broken = current.findings.some(({ code }) => BEYOND_REMOVAL.includes(code));
      return steps === 0 || emptied || broken ? undefined : { fields, content: current, sure };
    }
    const edit = editField(field, finding, changeFor(lists, recipe, finding));
    if (!edit || edit.text === fields[field.name]) return undefined;
    fields[field.name] = edit.text;
    sure &&= edit.sure;
    content = edited(lists, draft, fields);
  }
  return undefined;
}
