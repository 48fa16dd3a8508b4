import type { z } from "zod";
import * as api from "../../api/drafts.js";
import type { Actor } from "../../gate/actor.js";
import { approve, preview, reject, reopen, settle } from "../../gate/decide.js";
import type { Draft } from "../../gate/draft.js";
import { type Freeze, listFreezes, setFreeze } from "../../gate/freeze.js";
import type { Gate } from "../../gate/gate.js";
import { listDrafts } from "../../gate/list.js";
import { isoTime, presentDraft } from "../present.js";
import { type Route, route } from "../route.js";

const presentFreezes = (freezes: readonly Freeze[]): api.FreezeState => ({
  frozen: freezes.length > 0,
  freezes: freezes.map((freeze) => ({ ...freeze, at: isoTime(freeze.at) })),
});

/** A moderator's call that takes a draft and a body, and answers with the draft. */
function onDraft<Body>(
  verb: string,
  summary: string,
  schema: z.ZodType<Body>,
  act: (gate: Gate, actor: Actor, id: string, body: Body) => Promise<Draft>,
): Route {
  return route({
    method: "post",
    path: `/v1/drafts/:id/${verb}`,
    summary,
    role: "moderator",
    body: schema,
    answer: api.draft,
    handle: async ({ gate, actor, params, body, language }) =>
      presentDraft(await act(gate, actor, params.id, body), language, actor),
  });
}

export const decideRoutes: readonly Route[] = [
  route({
    method: "get",
    path: "/v1/drafts",
    summary: "List drafts: held and unknown ones most urgent first, others newest first.",
    role: "moderator",
    query: api.draftQuery,
    answer: api.draftPage,
    async handle({ gate, actor, query, language }) {
      const { items, next } = await listDrafts(gate, actor, query);
      return { items: items.map((draft) => presentDraft(draft, language, actor)), next };
    },
  }),
  onDraft("preview", "Show the draft as these edits would leave it. Nothing is stored.", api.edits, preview),
  onDraft("approve", "Check a held draft again, with any edits, and let it go.", api.approval, approve),
  onDraft("reject", "Stop a draft for good.", api.decision, reject),
  onDraft("settle", "Decide an unknown delivery: it arrived, or send it again.", api.settlement, settle),
  onDraft("reopen", "Bring a refused draft back to be edited.", api.decision, reopen),
  route({
    method: "get",
    path: "/v1/freeze",
    summary: "List what is frozen.",
    role: "moderator",
    answer: api.freezeState,
    handle: async ({ gate, actor }) => presentFreezes(await listFreezes(gate, actor)),
  }),
  route({
    method: "put",
    path: "/v1/freeze",
    summary: "Stop or resume sending. A moderator freezes; an owner thaws.",
    role: "moderator",
    body: api.freezeRequest,
    answer: api.freezeState,
    handle: async ({ gate, actor, body }) => presentFreezes(await setFreeze(gate, actor, body, body.frozen)),
  }),
];
