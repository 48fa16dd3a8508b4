import type { Request } from "express";
import { submitAction } from "../../actions/submit.js";
import * as api from "../../api/drafts.js";
import type { Finding } from "../../check/types.js";
import type { Actor } from "../../gate/actor.js";
import { withdraw } from "../../gate/decide.js";
import { claimReleased, reportOutcome } from "../../gate/delivery/claim.js";
import { currentLists } from "../../gate/dictionaries/lists.js";
import { getDraft, type Problem } from "../../gate/draft.js";
import { channelOf, shopOf } from "../../gate/gate.js";
import { listDrafts } from "../../gate/list.js";
import { Refusal } from "../../gate/refusal.js";
import { type Submitted, submit } from "../../gate/submit.js";
import { presentDraft, presentFindings } from "../present.js";
import { type Call, type Route, route, type Service } from "../route.js";

const LOW_RATING = 3;

function asked(rating: number | undefined): Problem {
  const wording =
    rating !== undefined && rating <= LOW_RATING
      ? {
          ru: `Низкая оценка, ${rating} из 5: автор черновика попросил, чтобы ответ посмотрел человек.`,
          en: `A low rating, ${rating} of 5: the draft's author asked for a person to look at the reply.`,
        }
      : {
          ru: "Автор черновика попросил, чтобы его посмотрел человек.",
          en: "The draft's author asked for a person to look at it.",
        };
  return { type: "problem", name: "ask", kind: "rule", code: "rule.asked", wording };
}

function idempotencyKeyOf(request: Request): string | undefined {
  const key = request.get("idempotency-key");
  if (key === undefined || (key.length > 0 && key.length <= 255)) return key;
  throw new Refusal(400, "input.invalid", "Idempotency-Key takes 1 to 255 characters.", { field: "Idempotency-Key" });
}

/** One text can try thousands of promo codes, so each wrong one after the first counts as a request of its own. */
async function chargeGuesses(
  service: Service,
  actor: Actor,
  findings: readonly Finding[],
  owed: boolean,
): Promise<void> {
  const guesses = actor.role === "agent" ? findings.filter(({ kind }) => kind === "promo").length : 0;
  if (guesses > 1) await service.charge(actor, guesses - 1, { owed });
}

/** The draft is stored, so the caller must hear of it; it is the next requests that meet the limit. */
async function presentNew(
  { service, actor, language }: Call<unknown, unknown>,
  { draft }: Submitted,
): Promise<api.Draft> {
  await chargeGuesses(service, actor, draft.content.findings, true).catch(() => {});
  return presentDraft(draft, language);
}

/** The calls that an agent's key may make. */
export const submitRoutes: readonly Route[] = [
  route({
    method: "post",
    path: "/v1/check",
    summary: "Check a text. Nothing is stored.",
    role: "agent",
    body: api.checkRequest,
    answer: api.verdict,
    async handle({ service, gate, actor, body, language }) {
      const { firewall } = await currentLists(gate, gate.store, shopOf(gate, actor, body.shop));
      const { action, findings } = firewall.check(body);
      await chargeGuesses(service, actor, findings, false);
      return { action, findings: presentFindings(findings, body.language ?? language) };
    },
  }),
  route({
    method: "post",
    path: "/v1/drafts",
    summary: "Check a draft and store it. Honours Idempotency-Key.",
    role: "agent",
    body: api.draftRequest,
    answer: api.draft,
    status: 201,
    async handle(call) {
      const { gate, actor, body, request } = call;
      const submitted = await submit(gate, actor, shopOf(gate, actor, body.shop), {
        channel: body.channel,
        message: channelOf(body.channel).compose(body),
        source: body.source,
        subject: body.subject,
        deadline: body.deadline === undefined ? undefined : Date.parse(body.deadline),
        problems: body.ask ? [asked(body.subject?.rating)] : undefined,
        idempotencyKey: idempotencyKeyOf(request),
      });
      return presentNew(call, submitted);
    },
  }),
  route({
    method: "get",
    path: "/v1/drafts/:id",
    summary: "Read a draft or an action.",
    role: "agent",
    answer: api.draft,
    handle: async ({ gate, actor, params, language }) =>
      presentDraft(await getDraft(gate.store, actor, params.id), language, actor),
  }),
  route({
    method: "post",
    path: "/v1/drafts/:id/claim",
    summary: "Take a released draft, to publish or run it. One caller wins.",
    role: "agent",
    answer: api.draft,
    handle: async ({ gate, actor, params, language }) =>
      presentDraft(await claimReleased(gate, actor, params.id), language),
  }),
  route({
    method: "post",
    path: "/v1/drafts/:id/outcome",
    summary: "Report what became of a claimed draft, within five minutes.",
    role: "agent",
    body: api.outcome,
    answer: api.draft,
    handle: async ({ gate, actor, params, body, language }) =>
      presentDraft(await reportOutcome(gate, actor, params.id, body), language),
  }),
  route({
    method: "post",
    path: "/v1/drafts/:id/withdraw",
    summary: "Take back your own draft, if it has not begun to go out.",
    role: "agent",
    answer: api.draft,
    handle: async ({ gate, actor, params, language }) => presentDraft(await withdraw(gate, actor, params.id), language),
  }),
  route({
    method: "post",
    path: "/v1/actions",
    summary: "Ask to run a tool. Honours Idempotency-Key.",
    role: "agent",
    body: api.actionRequest,
    answer: api.draft,
    status: 201,
    async handle(call) {
      const { gate, actor, body, request } = call;
      const options = { source: body.source, idempotencyKey: idempotencyKeyOf(request) };
      return presentNew(call, await submitAction(gate, actor, shopOf(gate, actor, body.shop), body, options));
    },
  }),
  route({
    method: "get",
    path: "/v1/actions/released",
    summary: "List this key's actions that wait to be claimed.",
    role: "agent",
    query: api.pageQuery,
    answer: api.draftPage,
    async handle({ gate, actor, query, language }) {
      const { items, next } = await listDrafts(gate, actor, {
        ...query,
        status: ["released"],
        channel: "action",
        createdBy: actor.credential,
      });
      return { items: items.map((draft) => presentDraft(draft, language)), next };
    },
  }),
];
