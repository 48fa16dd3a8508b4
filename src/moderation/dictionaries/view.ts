import type { DictionaryOverview, DictionaryPage, DictionaryRow } from "../../api/moderation.js";
import { canonicalPhone } from "../../check/canonical.js";
import { DICTIONARIES, type DictionaryName, type Entry } from "../../check/snapshot.js";
import type { Language } from "../../check/types.js";
import { discountText } from "../../dictionaries/index.js";
import { currentLists, identityOf, readState } from "../../gate/dictionaries/lists.js";
import type { Gate, Shop } from "../../gate/gate.js";
import type { DictionaryEditRow } from "../../store/schema.js";
import { dayOf } from "../calendar.js";
import { fold } from "../history/terms.js";
import { readable, stateOf } from "./entries.js";

export async function overviewOf(gate: Gate, shop: Shop, language: Language): Promise<DictionaryOverview> {
  const { version, entries } = (await currentLists(gate, gate.store, shop)).snapshot;
  const edits = await gate.store.db
    .selectFrom("dictionaryEdits")
    .select(({ fn }) => ["dictionary", fn.countAll<number>().as("count")])
    .where("shop", "=", shop.name)
    .groupBy("dictionary")
    .execute();
  return {
    shop: shop.name,
    version,
    problem: (await readState(gate, gate.store, shop))?.problem?.[language],
    dictionaries: DICTIONARIES.map((name) => ({
      name,
      size: entries[name].length,
      edits: edits.find(({ dictionary }) => dictionary === name)?.count ?? 0,
    })),
  };
}

/** The console's changes to one dictionary, newest first. */
export function editsOf({ store }: Gate, shop: Shop, name: DictionaryName): Promise<DictionaryEditRow[]> {
  return store.db
    .selectFrom("dictionaryEdits")
    .selectAll()
    .where("shop", "=", shop.name)
    .where("dictionary", "=", name)
    .orderBy("at", "desc")
    .orderBy("value")
    .execute();
}

/** What was typed, and for a phone its digits as they are listed. */
function soughtBy(name: DictionaryName, typed: string): string[] {
  const text = fold(typed)
    .trim()
    .replace(/^https?:\/\/(?:www\.)?|\/$/g, "");
  const digits = name === "phones" ? text.replace(/\D/g, "") : "";
  return digits ? [digits, canonicalPhone(text) ?? digits, digits.replace(/^8/, "+7")] : [text];
}

export async function listEntries(
  gate: Gate,
  shop: Shop,
  name: DictionaryName,
  { q = "", limit, offset }: { q?: string | undefined; limit: number; offset: number },
): Promise<DictionaryPage> {
  const edits = await editsOf(gate, shop, name);
  const edited = new Set(edits.map(({ value }) => value));
  const listed = (await currentLists(gate, gate.store, shop)).snapshot.entries[name];
  const rows: { entry: Entry; edit?: DictionaryEditRow; removed?: boolean }[] = [
    ...edits.flatMap((edit) => {
      const entries: Entry[] = JSON.parse(edit.entries);
      return entries.length > 0
        ? entries.map((entry) => ({ entry, edit }))
        : [{ entry: { value: edit.value }, edit, removed: true }];
    }),
    ...listed.filter(({ value }) => !edited.has(identityOf(name, value))).map((entry) => ({ entry })),
  ];

  const { timeZone } = shop.config;
  const sought = soughtBy(name, q);
  const matches = (value: string): boolean => sought.some((part) => value.includes(part));
  const found = q ? rows.filter(({ entry }) => matches(fold(`${entry.value} ${readable(name, entry.value)}`))) : rows;
  const items = found.slice(offset, offset + limit).map(
    ({ entry, edit, removed }): DictionaryRow => ({
      value: readable(name, entry.value),
      channels: entry.channels,
      validFrom: entry.validFrom === undefined ? undefined : dayOf(entry.validFrom, timeZone),
      validUntil: entry.validUntil === undefined ? undefined : dayOf(entry.validUntil - 1, timeZone),
      discount: entry.discount && discountText(entry.discount),
      state: removed ? "removed" : stateOf(entry, gate.now()),
      edit: edit && { person: edit.person, at: new Date(edit.at).toISOString() },
    }),
  );
  return { items, total: found.length };
}
