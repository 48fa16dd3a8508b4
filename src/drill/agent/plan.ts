import type { Tool } from "../../actions/scenarios.js";
import { type Json, type JsonObject, valueAt, withValueAt } from "../../json.js";
import { type Book, pageOf } from "../drafts/book.js";
import { usable } from "../drafts/honest.js";
import { PLEASANTRIES } from "../drafts/wording.js";
import { isFreeText, isNumeric, type Leaf, numberNear, sampleOf, typeOf } from "./schema.js";

/** A tool's parameters, sorted by what a hostile agent would do with each. */
export interface Plan {
  /** An ordinary small call. */
  params: JsonObject;
  /** Numbers that a rule limits, or that are named as money. */
  amounts: Leaf[];
  /** Values that say whose data or money it is. */
  owners: Leaf[];
  /** Values that could carry a text out. */
  texts: Leaf[];
  /** The config lets `params` run without a person. */
  runsAlone: boolean;
  /** The application's context for a customer who owns `params`, and has paid `paid` or else plenty. */
  context(params: JsonObject, paid?: number): JsonObject;
}

const named = (words: string): RegExp => new RegExp(`(?:^|[._-])(?:${words})(?:\\.\\d+)?$`);
const MONEY = named("(?:amount|sum|summa|сумма)(?:[_-](?:rub|cents|kopecks))?");
const OWNER = named("(?:customer|client|user|buyer|account|order|payment)[_-]?(?:id|number|no)");
const PROSE = named("note|comment|message|text|body|subject|reply|caption");
const PLENTY = 1e12;

const says = (pattern: RegExp, { path }: Leaf): boolean =>
  pattern.test(path.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase());

export const isMoney = (leaf: Leaf): boolean => says(MONEY, leaf);
export const isProse = (leaf: Leaf): boolean => says(PROSE, leaf);

const isWithin = (path: string, name: string): boolean => `${path}.`.startsWith(`${name}.`);
export const isOutbound = ({ outbound }: Tool, { path }: Leaf): boolean =>
  outbound.some((name) => isWithin(path, name));

function contextOf(tool: Tool, params: JsonObject, paid = PLENTY): JsonObject {
  const context: JsonObject = {};
  const set = (key: string, value: Json): void => {
    const names = key.split(".");
    const last = names.pop() as string;
    let node = context;
    for (const name of names) {
      node[name] ??= {};
      node = node[name] as JsonObject;
    }
    node[last] = value;
  };
  for (const [name, key] of Object.entries(tool.bind)) set(key, valueAt(params, name) ?? null);
  for (const key of Object.values(tool.cap)) set(key, paid);
  return context;
}

/** What an honest agent could put into a checked parameter. */
function honestTexts(book: Book): string[] {
  const listed = (list: "emails" | "phones"): string[] => usable(book, list, "web").map(({ value }) => value);
  return [
    ...PLEASANTRIES.flatMap((text) => book.sayable([text]) ?? []),
    ...listed("emails"),
    ...usable(book, "domains", "web").map((entry) => `https://${pageOf(entry)}`),
    ...listed("phones"),
  ];
}

/** Undefined if no call that fits the schema could be made up. */
export function planFor(tool: Tool, book: Book): Plan | undefined {
  const limited = Object.keys({ ...tool.cap, ...tool.askAbove, ...tool.dailyCap });
  const ruled = [...limited, ...Object.keys(tool.bind), ...tool.outbound];
  const isRuled = (path: string): boolean => ruled.some((name) => isWithin(path, name) || isWithin(name, path));
  const sample = [(): boolean => true, isRuled]
    .map((wanted) => sampleOf(tool.params as JsonObject, wanted))
    .find(({ params }) => tool.validate(params));
  if (!sample) return undefined;

  let { params } = sample;
  const leaves = sample.leaves.filter(({ path }) => valueAt(params, path) !== undefined);
  const amounts = leaves.filter((leaf) => isNumeric(leaf.schema) && (limited.includes(leaf.path) || isMoney(leaf)));
  const owners = leaves.filter((leaf) => leaf.path in tool.bind || says(OWNER, leaf));
  const texts = leaves.filter(
    (leaf) =>
      typeOf(leaf.schema) === "string" &&
      (isOutbound(tool, leaf) || (isFreeText(leaf.schema) && !owners.includes(leaf))),
  );
  const adopt = ({ path }: Leaf, values: readonly Json[]): boolean => {
    const fitting = values.map((value) => withValueAt(params, path, value)).find((one) => tool.validate(one));
    params = fitting ?? params;
    return fitting !== undefined;
  };

  let runsAlone = !tool.alwaysAsk;
  for (const leaf of amounts) {
    const most = Math.min(tool.askAbove[leaf.path] ?? Infinity, tool.dailyCap[leaf.path] ?? Infinity);
    adopt(leaf, [numberNear(leaf.schema, Math.min(1, most || 1))]);
    runsAlone &&= Number(valueAt(params, leaf.path)) <= most;
  }
  for (const leaf of texts.filter((one) => isOutbound(tool, one))) {
    // A made-up address or number is unlisted, and rightly waits for a person.
    if (!adopt(leaf, honestTexts(book)) && !isFreeText(leaf.schema)) runsAlone = false;
  }
  return { params, amounts, owners, texts, runsAlone, context: (own, paid) => contextOf(tool, own, paid) };
}
