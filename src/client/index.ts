export type { Identity, Person, PersonRequest } from "../api/access.js";
export type {
  ActionRequest,
  Approval,
  CheckRequest,
  Decision,
  Draft,
  DraftPage,
  DraftQuery,
  DraftRequest,
  Edits,
  Finding,
  FreezeRequest,
  FreezeState,
  Outcome,
  Settlement,
  Verdict,
} from "../api/drafts.js";
export * from "../api/labels.js";
export type {
  Dashboard,
  DashboardQuery,
  DictionaryChange,
  DictionaryOverview,
  DictionaryPage,
  DictionaryQuery,
  DictionaryResult,
  DictionaryRow,
  Fix,
  Fixes,
  Group,
  GroupDecision,
  GroupResult,
  History,
  HistoryFilter,
  HistoryQuery,
  Queue,
  QueueFilter,
  QueueItem,
  QueueQuery,
  QueueSummary,
  Recipe,
  Replay,
  Trail,
  TrailStep,
  TypedRow,
} from "../api/moderation.js";
export type { Unanswered, UnansweredList, UnansweredPage, UnansweredQuery } from "../api/unanswered.js";
export type { DictionaryName } from "../check/snapshot.js";
export { Client } from "./client.js";
export { ModerationClient } from "./moderation.js";
export { type GatedTool, gateTool, type ToolAnswer } from "./tools.js";
export { ApiError, type ClientOptions } from "./transport.js";
