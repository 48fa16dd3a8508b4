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
export { Client } from "./client.js";
export { type GatedTool, gateTool, type ToolAnswer } from "./tools.js";
export { ApiError, type ClientOptions } from "./transport.js";
