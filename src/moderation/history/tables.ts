import type { Kysely } from "kysely";
import type { Tables } from "../../store/schema.js";
import type { Db } from "../../store/session.js";

/** A draft as the history's index knows it. */
export interface HistoryRow {
  /** Its time of creation in 1,024ths of a millisecond, made unique: the index's order, and its date filter. */
  place: number;
  id: string;
  shop: string;
  /** The last audit entry whose words are in `terms`; null once they are forgotten. */
  textSeq: number | null;
  /** 1 if it was held only because the caller or a tool's rules asked for a person. */
  asked: number;
  /** What it adds to the totals, so that a later state can take that back. */
  counted: string;
  /** Words and facets, with spaces between. */
  terms: string;
}

/** The drafts created on one day. `counts` is JSON. */
export interface TotalsRow {
  shop: string;
  day: string;
  channel: string;
  counts: string;
}

interface DerivedTables {
  history: HistoryRow;
  historyTotals: TotalsRow;
  /** The last audit entry that has been followed, and how far the latest erasure reached while its words remain. */
  historyCursors: { shop: string; seq: number; forgetUpTo: number | null };
}

export type HistoryDb = Kysely<Tables & DerivedTables>;

export const withHistory = (db: Db): HistoryDb => db as unknown as HistoryDb;

export const PLACES_PER_MS = 1_024;
