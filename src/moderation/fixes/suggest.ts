import { setImmediate as nextTurn } from "node:timers/promises";
import type { Recipe } from "../../api/moderation.js";
import type { ChannelName, Finding, Localized } from "../../check/types.js";
import type { Actor } from "../../gate/actor.js";
import { currentLists } from "../../gate/dictionaries/lists.js";
import { type Draft, findingId, getDraft } from "../../gate/draft.js";
import { channelOf, type Gate, type Lists, shopOf } from "../../gate/gate.js";
import { applyEdits, blocking, type Edits, judge, mainField } from "../../gate/judge.js";
import { applyRecipe, type Fixable, type Fixed, fixableIn, keyOf, removesMost } from "./apply.js";
import { labelOf } from "./label.js";
import { ownValues } from "./own.js";
import { sentenceAround } from "./sentence.js";
import { NAMES_MESSENGER, NAMES_OTHER_NETWORK } from "./words.js";

export interface Suggestion extends Fixed {
  label: Localized;
  recipe: Recipe;
  resolves: string[];
  all: boolean;
  passes: boolean;
  /** It may be chosen for the moderator in advance. */
  recommended: boolean;
}

/** One offending value, and the shop's own that could take its place. */
interface Offence {
  key: string;
  own: string[];
  /** The first of `own` is probably what the reply should have said. */
  apt: boolean;
}

/** Fixes for one value at a time are offered for this many values, each with this many replacements. */
const MOST_VALUES = 5;
const MOST_REPLACEMENTS = 2;
/** With more findings than this, fixing them one by one is no help. */
const HOPELESS = 50;

/**
 * A replacement is not apt for a code that the shop never had, which would reward whoever planted it; nor for another
 * site's page; nor for a contact on a network that the shop's own is not known to be on.
 */
function isApt({ kind, code }: Finding, sentence: string): boolean {
  if (kind === "promo") return code !== "promo.unlisted";
  return kind !== "link" && !(kind === "phone" ? NAMES_MESSENGER : NAMES_OTHER_NETWORK).test(sentence);
}

function offencesIn(lists: Lists, channel: ChannelName, fixable: readonly Fixable[], now: number): Offence[] {
  const offences = new Map<string, Offence>();
  for (const { finding, field } of fixable) {
    const key = keyOf(finding);
    if (offences.has(key) || offences.size === MOST_VALUES) continue;
    const text = field.type === "text" ? field.text : "";
    const { start, end } = sentenceAround(text, finding);
    const around = text.slice(start, finding.start) + text.slice(finding.end, end);
    const own = ownValues(lists, channel, finding, now).filter((value) => !around.includes(value));
    offences.set(key, { key, own, apt: isApt(finding, around) });
  }
  return [...offences.values()];
}

interface Way {
  recipe: Recipe;
  /** Should it turn out to read well. */
  rank: number;
  /** It puts in nothing that the reply is unlikely to have meant. */
  apt: boolean;
}

function replacing(offences: readonly Offence[], value: string | undefined, choice: number): Way[] {
  if (offences.length === 0) return [];
  const pairs = offences.map(({ key, own }) => [key, own[choice] ?? own[0]]);
  const apt = offences.every((offence) => offence.apt);
  const recipe: Recipe = { method: "replace", value, with: Object.fromEntries(pairs) };
  return [{ recipe, rank: choice === 0 && apt ? 1 : 4, apt }];
}

/** The ways to deal with one value, or with all. */
function waysFor(offences: readonly Offence[], value: string | undefined): Way[] {
  const replaceable = offences.filter(({ key, own }) => own.length > 0 && (value === undefined || key === value));
  const meant = replaceable.filter(({ apt }) => apt);
  return [
    { recipe: { method: "sentence", value }, rank: 2, apt: true },
    { recipe: { method: "fragment", value }, rank: 0, apt: true },
    ...(meant.length < replaceable.length ? replacing(meant, value, 0) : []),
    ...Array.from({ length: MOST_REPLACEMENTS }, (_, choice) => replacing(replaceable, value, choice)).flat(),
  ];
}

const DOUBTFUL_RANK = 3;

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
  const main = mainField(channelOf(channel).fields(stored.content));
  if (main && edits.text !== undefined) pending[main.name] = edits.text;
  const fixable = fixableIn(stored, content);
  if (fixable.length > HOPELESS) return { draft, fixes: [] };
  const offences = offencesIn(lists, channel, fixable, gate.now());

  // By their texts: of recipes that come to the same, the first is kept, whose label says best what happens.
  const fixes = new Map<string, Omit<Suggestion, "recommended"> & Way & { drastic: boolean }>();
  for (const value of [undefined, ...(offences.length > 1 ? offences.map(({ key }) => key) : [])]) {
    const findings = fixable
      .map(({ finding }) => finding)
      .filter((finding) => value === undefined || keyOf(finding) === value);
    for (const { recipe, rank, apt } of waysFor(offences, value)) {
      // A recipe checks the text again for each finding, which adds up in a long one.
      await nextTurn();
      const fixed = applyRecipe(lists, stored, recipe, pending);
      const texts = JSON.stringify(fixed?.content.payload);
      if (!fixed || fixes.has(texts)) continue;
      fixes.set(texts, {
        ...fixed,
        label: labelOf(recipe, findings),
        recipe,
        resolves: findings.map(findingId),
        all: value === undefined,
        passes: blocking(shop, channel, fixed.content).length === 0,
        rank: fixed.sure ? rank : Math.max(rank, DOUBTFUL_RANK),
        apt,
        drastic: removesMost(draft, recipe, fixed),
      });
    }
  }
  const ranked = [...fixes.values()].sort(
    (a, b) =>
      Number(b.passes) - Number(a.passes) ||
      Number(b.all) - Number(a.all) ||
      Number(a.drastic) - Number(b.drastic) ||
      a.rank - b.rank,
  );
  return {
    draft,
    fixes: ranked.map((fix, index) => ({ ...fix, recommended: index === 0 && fix.all && fix.apt && !fix.drastic })),
  };
}
