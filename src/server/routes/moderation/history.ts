import * as api from "../../../api/moderation.js";
import type { Language, Localized } from "../../../check/types.js";
import { type TrailEntry, trailOf } from "../../../gate/audit/trail.js";
import { type Draft, getDraft } from "../../../gate/draft.js";
import { readDashboard } from "../../../moderation/dashboard.js";
import { historyCsv } from "../../../moderation/history/export.js";
import { allHistory, searchHistory } from "../../../moderation/history/search.js";
import { isoTime, presentDraft } from "../../present.js";
import { type Route, route } from "../../route.js";
import { CSV, sendCsv } from "./download.js";

function presentStep(draft: Draft, entry: TrailEntry, language: Language): api.TrailStep {
  const { content, reason, note, ...details } = entry.text ?? {};
  const version = content && presentDraft({ ...draft, content, status: "sent", erased: false }, language);
  return {
    seq: entry.seq,
    at: isoTime(entry.at),
    action: entry.action,
    status: entry.status ?? undefined,
    version: entry.version ?? undefined,
    person: entry.person ?? undefined,
    credential: entry.credential ?? undefined,
    dictionaries: entry.dictionaries ?? undefined,
    content: version && { text: version.text, fields: version.fields, findings: version.findings },
    reason,
    note: (note as Localized | undefined)?.[language],
    details: Object.keys(details).length > 0 ? details : undefined,
    erased: (entry.digest !== null && !entry.text) || undefined,
  };
}

export const historyRoutes: readonly Route[] = [
  route({
    method: "get",
    path: "/v1/history",
    summary: "Search all drafts, newest first.",
    role: "moderator",
    query: api.historyQuery,
    answer: api.history,
    async handle({ gate, actor, query, language }) {
      const { items, ...page } = await searchHistory(gate, actor, query);
      return { items: items.map((draft) => presentDraft(draft, language, actor)), ...page };
    },
  }),
  route({
    method: "get",
    path: "/v1/history/export",
    summary: "Download the drafts that match as a spreadsheet.",
    role: "moderator",
    query: api.historyExport,
    answer: CSV,
    async handle({ gate, actor, query, language, response }) {
      const pages = await allHistory(gate, actor, query);
      await sendCsv(response, "history.csv", historyCsv(gate, pages, query.language ?? language));
    },
  }),
  route({
    method: "get",
    path: "/v1/drafts/:id/trail",
    summary: "List every step of a draft, with each version's text.",
    role: "moderator",
    answer: api.trail,
    async handle({ gate, actor, params, language }) {
      const draft = await getDraft(gate.store, actor, params.id);
      const steps = (await trailOf(gate.store, draft.id)).map((entry) => presentStep(draft, entry, language));
      return { draft: presentDraft(draft, language, actor), steps };
    },
  }),
  route({
    method: "get",
    path: "/v1/dashboard",
    summary: "Verdicts by day, the commonest reasons, and how holds were decided.",
    role: "moderator",
    query: api.dashboardQuery,
    answer: api.dashboard,
    handle: ({ gate, actor, query }) => readDashboard(gate, actor, query),
  }),
];
