import type { ActionProblem } from "../actions/reasons.js";
import type * as api from "../api/drafts.js";
import { localize } from "../check/messages.js";
import type { Field, Finding, Language, Localized } from "../check/types.js";
import type { Actor } from "../gate/actor.js";
import { type Draft, findingId } from "../gate/draft.js";
import { fieldsOf, mainField, rewrite } from "../gate/judge.js";

export const isoTime = (time: number): string => new Date(time).toISOString();
const optionalTime = (time: number | null | undefined): string | undefined => (time ? isoTime(time) : undefined);

export function presentFindings(
  findings: readonly Finding[],
  language: Language,
  waived?: readonly string[],
): api.Finding[] {
  const excused = new Set(waived);
  return findings.map((finding) => {
    const { kind, code, field, start, end, text, message, value, target } = localize(finding, language);
    const id = findingId(finding);
    return { id, kind, code, field, start, end, text, message, value, target, waived: excused.has(id) || undefined };
  });
}

function shownText(field: Field, { content }: Draft): string {
  switch (field.type) {
    case "text":
      return field.text;
    case "url":
      return field.url;
    case "media":
      return (
        field.url ?? field.fileId ?? content.attachments.find(({ sha256 }) => sha256 === field.sha256)?.fileName ?? ""
      );
    default:
      return field.value ?? "";
  }
}

const LIMIT: Localized = { ru: "Порог", en: "The limit" };

function withLimit(finding: api.Finding, problems: readonly ActionProblem[], language: Language): api.Finding {
  const { limit } = problems.find(({ code, name }) => code === finding.code && name === finding.field) ?? {};
  return limit === undefined ? finding : { ...finding, message: `${finding.message} ${LIMIT[language]}: ${limit}.` };
}

/** The draft as the API shows it. A tool's limits are told only to a `reader` who is known not to be an agent. */
export function presentDraft(draft: Draft, language: Language, reader?: Actor): api.Draft {
  const { id, version, status, shop, channel, operation, content } = draft;
  const fields = draft.erased ? [] : fieldsOf(channel, content);
  const findings = presentFindings(content.findings, language, content.waived);
  const seesLimits = channel === "action" && reader !== undefined && reader.role !== "agent";
  return {
    id,
    version,
    status,
    text: mainField(fields)?.text ?? "",
    findings: seesLimits ? findings.map((finding) => withLimit(finding, content.problems ?? [], language)) : findings,
    shop,
    channel,
    operation,
    target: content.target,
    payload: content.payload,
    fields: fields.map((field) => {
      const text = shownText(field, draft);
      const editable = status === "held" && rewrite(channel, content, field, text) !== undefined;
      const { format, maxLength } = field.type === "text" ? field : { format: undefined, maxLength: undefined };
      return { name: field.name, type: field.type, text, format, maxLength, editable };
    }),
    attachments: content.attachments,
    context: channel === "action" ? (content.facts?.context as Record<string, unknown> | undefined) : undefined,
    source: content.source,
    subject: content.subject,
    verdict: draft.verdict,
    group: (status === "held" && draft.groupKey) || undefined,
    chat: draft.lane !== null,
    createdAt: isoTime(draft.createdAt),
    updatedAt: isoTime(draft.updatedAt),
    deadline: optionalTime(draft.deadline),
    notBefore: optionalTime(content.notBefore),
    decidedBy: draft.decidedBy ?? undefined,
    decidedAt: optionalTime(draft.decidedAt),
    edited: draft.edited === 1,
    approvers: content.approvers,
    approvals: content.approvals,
    claim: status === "sending" ? draft.lastSeq : undefined,
    remoteId: draft.remoteId ?? undefined,
    note: draft.note === null ? undefined : JSON.parse(draft.note)[language],
    erased: draft.erased || undefined,
  };
}
