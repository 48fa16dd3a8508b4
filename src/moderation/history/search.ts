import type { Actor } from "../../gate/actor.js";
import type { Draft } from "../../gate/draft.js";
import type { Gate } from "../../gate/gate.js";
import type { DraftRow, Status } from "../../store/schema.js";
import { startOfDay } from "../calendar.js";
import { loadDrafts } from "../load.js";
import type { QueueFilter } from "../queue.js";
import { shopsInScope, timeZoneOf } from "../scope.js";
import { catchUp, refreshForRead } from "./follower.js";
import { PLACES_PER_MS, withHistory } from "./tables.js";
import { match, type Places } from "./term-index.js";
import { type Condition, facet, parseSearch } from "./terms.js";

export interface HistoryFilter extends QueueFilter {
  q?: string | undefined;
  status?: readonly Status[] | undefined;
  verdict?: DraftRow["verdict"] | undefined;
  person?: string | undefined;
  from?: string | undefined;
  to?: string | undefined;
}

interface Search {
  conditions: Condition[];
  places: Places;
}

const NOWHERE: Places = { from: 0, before: 0 };

async function searchFor(gate: Gate, actor: Actor, filter: HistoryFilter): Promise<Search> {
  const shops = shopsInScope(gate, actor, filter.shop);
  const conditions: Condition[] = [];
  if (shops) conditions.push({ terms: shops.map((shop) => facet("shop", shop)) });
  if (filter.status) conditions.push({ terms: [...new Set(filter.status)].map((status) => facet("status", status)) });
  for (const name of ["channel", "verdict", "reason", "person"] as const) {
    const value = filter[name];
    if (value) conditions.push({ terms: [facet(name, value)] });
  }

  const placeOf = (day: string, later: number): number =>
    Math.max(0, Math.min(Number.MAX_SAFE_INTEGER, startOfDay(day, timeZoneOf(gate, shops), later) * PLACES_PER_MS));
  const from = filter.from ? placeOf(filter.from, 0) : 0;
  const before = filter.to ? placeOf(filter.to, 1) : Number.MAX_SAFE_INTEGER;

  const typed = filter.q?.trim() ?? "";
  const named = /^[\da-f]{26}$/.test(typed)
    ? await withHistory(gate.store.db).selectFrom("history").select("place").where("id", "=", typed).executeTakeFirst()
    : undefined;
  if (named)
    return { conditions, places: { from: Math.max(from, named.place), before: Math.min(before, named.place + 1) } };
  const words = parseSearch(typed);
  return { conditions: [...conditions, ...words], places: typed && words.length === 0 ? NOWHERE : { from, before } };
}

/** One page of drafts, newest first. */
export async function searchHistory(
  gate: Gate,
  actor: Actor,
  { limit, after, ...filter }: HistoryFilter & { limit: number; after?: string | undefined },
): Promise<{ items: Draft[]; next: string | null; behind: boolean }> {
  const behind = await refreshForRead(gate);
  const { conditions, places } = await searchFor(gate, actor, filter);
  const before = Math.min(places.before, Number(after ?? places.before));
  const found = await match(gate.store, conditions, { ...places, before }, limit + 1);
  const page = found.slice(0, limit);
  const items = await loadDrafts(
    gate.store,
    page.map(({ id }) => id),
  );
  return { items, next: found.length > limit ? String(page.at(-1)?.place) : null, behind };
}

/** Some searches cost the same however few results they are asked for, so they are asked for many. */
const IDS_PER_SEARCH = 20_000;
const DRAFTS_PER_READ = 250;

/** Every draft that matches, newest first, a few at a time. */
export async function allHistory(gate: Gate, actor: Actor, filter: HistoryFilter): Promise<AsyncIterable<Draft[]>> {
  await catchUp(gate);
  const { conditions, places } = await searchFor(gate, actor, filter);
  return (async function* (): AsyncGenerator<Draft[]> {
    for (let before: number | undefined = places.before; before !== undefined;) {
      const found = await match(gate.store, conditions, { ...places, before }, IDS_PER_SEARCH);
      for (let from = 0; from < found.length; from += DRAFTS_PER_READ) {
        yield loadDrafts(
          gate.store,
          found.slice(from, from + DRAFTS_PER_READ).map(({ id }) => id),
        );
      }
      before = found[IDS_PER_SEARCH - 1]?.place;
    }
  })();
}
