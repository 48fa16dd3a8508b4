import * as api from "../../../api/unanswered.js";
import { MarketplaceConnection } from "../../../channels/marketplace/connection.js";
import { Setback } from "../../../channels/marketplace/failure.js";
import type { Call, Marketplace } from "../../../channels/marketplace/marketplace.js";
import { shopOf } from "../../../gate/gate.js";
import { Refusal } from "../../../gate/refusal.js";
import { type Route, route } from "../../route.js";
import { type Door, doorOf } from "./door.js";
import { forPage, isListRoute, type ListRoute, nextPosition, readPage } from "./page.js";

const KINDS = ["review", "question"] as const;
const MAX_PAGE = 1_000;

/** The calls that between them list a marketplace's unanswered reviews, or its questions. */
const listsOf = ({ reads }: Marketplace, kind: string): { list: ListRoute; call: Call }[] =>
  reads
    .filter(isListRoute)
    .filter(({ shows }) => shows.kind === kind)
    .flatMap((list) => list.listing.unanswered.map((call) => ({ list, call: { ...call, endpoint: list.endpoint } })));

/** `after` is the number of one of those calls, a dot, and the platform's position in its list. */
async function unansweredPage(door: Door, kind: string, after = "0."): Promise<api.UnansweredPage> {
  const lists = listsOf(door.connection.marketplace, kind);
  const index = Number.parseInt(after, 10);
  const chosen = lists[index];
  if (!chosen) return { items: [], next: null };
  const { list, call } = chosen;
  const { paging } = list.listing;
  const position = after.slice(after.indexOf(".") + 1) || (paging.style === "offset" ? "0" : "");
  const size = Math.min(MAX_PAGE, paging.maxSize);

  const page = await readPage(door, list, forPage(call, paging, position, size));
  const items = page.rows
    .filter(({ taken, item }) => !taken && !item.unanswerable)
    .map(({ item: { id, source, subject = {} } }) => ({ target: { [`${kind}Id`]: id }, source, subject }));
  const next = nextPosition(list.listing, page, position, size);
  return { items, next: next !== undefined ? `${index}.${next}` : index + 1 < lists.length ? `${index + 1}.` : null };
}

function asRefusal(error: unknown): never {
  if (!(error instanceof Setback)) throw error;
  const { failure, message } = error;
  const retryAfterMs = failure.outcome === "retry" ? failure.afterMs : undefined;
  const [status, code] = error.throttled ? [429, "platform.throttled"] : [502, "platform.failed"];
  throw new Refusal(status, code, message, { wording: failure.reason, retryAfterMs });
}

/** The same work list for every marketplace, for a responder that would rather not learn three protocols. */
export const unansweredRoutes: readonly Route[] = [
  route({
    method: "get",
    path: "/v1/unanswered/lists",
    summary: "Name the lists of unanswered reviews and questions that the shop's marketplaces have.",
    role: "agent",
    query: api.shopQuery,
    answer: api.unansweredLists,
    handle: async ({ gate, actor, query }) => ({
      items: [...shopOf(gate, actor, query.shop).connections.values()]
        .filter((connection) => connection instanceof MarketplaceConnection)
        .flatMap(({ marketplace }) =>
          KINDS.filter((kind) => listsOf(marketplace, kind).length > 0).map((kind) => ({
            channel: marketplace.name,
            kind,
          })),
        ),
    }),
  }),
  route({
    method: "get",
    path: "/v1/unanswered",
    summary: "List a marketplace's reviews or questions that have neither an answer nor a draft.",
    role: "agent",
    query: api.unansweredQuery,
    answer: api.unansweredPage,
    handle: ({ gate, actor, query: { shop, channel, kind, after } }) =>
      unansweredPage(doorOf(gate, shopOf(gate, actor, shop), channel), kind, after).catch(asRefusal),
  }),
];
