import type { DraftPage, DraftQuery, Edits } from "../api/drafts.js";
import type * as api from "../api/moderation.js";
import type { DictionaryName } from "../check/snapshot.js";
import type { Language } from "../check/types.js";
import { Client } from "./client.js";

function pathWith(path: string, query: object): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** The calls that the console and the moderators' bot add to `Client`'s. */
export class ModerationClient extends Client {
  /** Held and `unknown` drafts, most urgent first, with those held for the same values as one row. */
  queue(query?: api.QueueQuery): Promise<api.Queue> {
    return this.send("GET", "/v1/queue", { query });
  }

  /** Cheap enough to poll: fetch the queue when `revision` changes. */
  queueSummary(query?: api.QueueFilter): Promise<api.QueueSummary> {
    return this.send("GET", "/v1/queue/summary", { query });
  }

  groupDrafts({ key, channel }: api.Group, page?: Pick<DraftQuery, "limit" | "after">): Promise<DraftPage> {
    return this.drafts({ status: "held", group: key, channel, ...page });
  }

  decideGroup(body: api.GroupDecision): Promise<api.GroupResult> {
    return this.send("POST", "/v1/queue/decide", { body });
  }

  /** `edits` are the moderator's own, not yet approved. */
  fixes(id: string, edits: Edits = {}): Promise<api.Fixes> {
    return this.send("POST", `/v1/drafts/${encodeURIComponent(id)}/fixes`, { body: edits });
  }

  history(query?: api.HistoryQuery): Promise<api.History> {
    return this.send("GET", "/v1/history", { query });
  }

  /** Where to download the history as a spreadsheet, from the service's root. */
  historyExportPath(query: api.HistoryFilter & { language?: Language } = {}): string {
    return pathWith("/v1/history/export", query);
  }

  trail(id: string): Promise<api.Trail> {
    return this.send("GET", `/v1/drafts/${encodeURIComponent(id)}/trail`);
  }

  dashboard(query?: api.DashboardQuery): Promise<api.Dashboard> {
    return this.send("GET", "/v1/dashboard", { query });
  }

  dictionaries(shop?: string): Promise<api.DictionaryOverview> {
    return this.send("GET", "/v1/dictionaries", { query: { shop } });
  }

  dictionary(name: DictionaryName, query?: api.DictionaryQuery): Promise<api.DictionaryPage> {
    return this.send("GET", `/v1/dictionaries/${name}`, { query });
  }

  changeDictionary(name: DictionaryName, body: api.DictionaryChange): Promise<api.DictionaryResult> {
    return this.send("POST", `/v1/dictionaries/${name}`, { body });
  }

  /** Adds a spreadsheet's rows. */
  uploadDictionary(
    name: DictionaryName,
    file: Blob,
    query: { fileName: string; shop?: string | undefined; preview?: boolean | undefined },
  ): Promise<api.DictionaryResult> {
    return this.send("POST", `/v1/dictionaries/${name}/upload`, { body: file, query });
  }

  /** Where to download the rows added in the console, from the service's root. */
  dictionaryExportPath(name: DictionaryName, query: { shop?: string | undefined } = {}): string {
    return pathWith(`/v1/dictionaries/${name}/export`, query);
  }

  /** Whether a shop talks to its customers through this Telegram bot. A bot's id is public; its token is not sent. */
  async isShopBot(botId: string | number): Promise<boolean> {
    return (await this.send<{ usedByShop: boolean }>("GET", `/v1/bots/${encodeURIComponent(botId)}`)).usedByShop;
  }
}
