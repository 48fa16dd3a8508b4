import { edits } from "../../../api/drafts.js";
import * as api from "../../../api/moderation.js";
import { channels } from "../../../channels/index.js";
import { fieldsOf, mainField } from "../../../gate/judge.js";
import { listableFor } from "../../../moderation/dictionaries/entries.js";
import { suggestFixes } from "../../../moderation/fixes/suggest.js";
import { decideGroup } from "../../../moderation/group.js";
import { listQueue, summarizeQueue } from "../../../moderation/queue.js";
import { presentDraft, presentFindings } from "../../present.js";
import { type Route, route } from "../../route.js";

export const queueRoutes: readonly Route[] = [
  route({
    method: "get",
    path: "/v1/queue/summary",
    summary: "Count what waits for a person. Cheap enough to poll.",
    role: "moderator",
    query: api.queueFilter,
    answer: api.queueSummary,
    handle: ({ gate, actor, query }) => summarizeQueue(gate, actor, query),
  }),
  route({
    method: "get",
    path: "/v1/queue",
    summary: "List what waits for a person, most urgent first, with drafts held for the same values as one row.",
    role: "moderator",
    query: api.queueQuery,
    answer: api.queue,
    async handle({ gate, actor, query, language }) {
      // The revision is read first, so that it is never newer than the rows.
      const summary = await summarizeQueue(gate, actor, query);
      const { items, next } = await listQueue(gate, actor, query);
      return {
        items: items.map((item) => ({ ...item, draft: presentDraft(item.draft, language, actor) })),
        next,
        summary,
      };
    },
  }),
  route({
    method: "post",
    path: "/v1/queue/decide",
    summary: "Approve, fix or reject every draft of a group, as it was when it was shown.",
    role: "moderator",
    body: api.groupDecision,
    answer: api.groupResult,
    handle: ({ gate, actor, body }) => decideGroup(gate, actor, body),
  }),
  route({
    method: "post",
    path: "/v1/drafts/:id/fixes",
    summary: "Suggest one-tap fixes for a held draft, after any edits. Nothing is stored.",
    role: "moderator",
    body: edits,
    answer: api.fixes,
    async handle({ gate, actor, params, body, language }) {
      const { draft, fixes } = await suggestFixes(gate, actor, params.id, body);
      return {
        draft: presentDraft(draft, language, actor),
        fixes: fixes.map(({ label, recipe, resolves, all, fields, content, passes, recommended }) => ({
          label: label[language],
          recipe,
          resolves,
          all,
          text: mainField(fieldsOf(draft.channel, content))?.text ?? "",
          fields,
          findings: presentFindings(content.findings, language),
          passes,
          recommended,
        })),
        listable: draft.content.findings.flatMap(listableFor),
      };
    },
  }),
  route({
    method: "get",
    path: "/v1/bots/:id",
    summary: "Say whether a shop talks to its customers through the Telegram bot with this id.",
    role: "moderator",
    answer: api.botCheck,
    async handle({ gate, params }) {
      const tokens = [...gate.shops.values()].flatMap(({ config }) =>
        config.telegram === undefined ? [] : (channels.telegram.platform?.secrets(config.telegram) ?? []),
      );
      // Only the part before the colon is compared, which is the bot's public id.
      return { usedByShop: tokens.some((token) => /^(\d+):/.exec(token)?.[1] === params.id) };
    },
  }),
];
