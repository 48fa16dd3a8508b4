import {
  CHANNEL_NAMES,
  type Draft,
  type Finding,
  type Fix,
  type Group,
  OPERATION_NAMES,
  STATUS_NAMES,
} from "replywall/client";
import { Format } from "telegraf";
import type { InlineKeyboardButton } from "telegraf/types";
import { button, CONSOLE } from "./buttons.js";
import { lines, Quoter, type Rich } from "./quote.js";
import type { Voice } from "./words.js";

const { bold, fmt, italic } = Format;

export interface View {
  text: Rich;
  buttons?: InlineKeyboardButton[][];
}

export interface Shown {
  draft: Draft;
  size: number;
  group?: Group | undefined;
  fixes: readonly Fix[];
  /** The buyer's words, and what the check finds in them. */
  source: { text: string; findings: readonly Finding[] };
}

const MESSAGE_LENGTH = 4_096;
/** How much of each part to show. The first of these that fits a message is used; the last always does. */
const LAYOUTS = [
  { text: 3_500, source: 600, fields: 12, findings: 8, fixes: 3, preview: 450 },
  { text: 3_500, source: 150, fields: 12, findings: 4, fixes: 1, preview: 240 },
  { text: 400, source: 150, fields: 2, findings: 2, fixes: 0, preview: 0 },
] as const;
type Layout = (typeof LAYOUTS)[number];

const STATUS_SIGNS: Partial<Record<Draft["status"], string>> = {
  held: "✋",
  unknown: "❓",
  sent: "✅",
  published: "✅",
  released: "✅",
  queued: "⏳",
  sending: "⏳",
};

function heading({ language, words, timeZone }: Voice, quote: Quoter, draft: Draft): Rich {
  const { status, shop, channel, operation, subject, decidedBy, deadline } = draft;
  const what = (channel !== "action" && OPERATION_NAMES.get(operation)?.[language]) || quote.inline(operation);
  const who =
    decidedBy && status !== "held" && fmt` · ${quote.inline(decidedBy)}${draft.edited ? `, ${words.edited}` : ""}`;
  const stars = subject?.rating ? `${"★".repeat(subject.rating).padEnd(5, "☆")} ` : "";
  const until =
    deadline && new Date(deadline).toLocaleString(language, { timeZone, dateStyle: "short", timeStyle: "short" });
  return lines([
    fmt`${STATUS_SIGNS[status] ?? "✖️"} ${bold(STATUS_NAMES[status][language])}${who || ""}`,
    fmt`${shop} · ${CHANNEL_NAMES[channel][language]} · ${what}`,
    Boolean(stars || subject?.product) && fmt`${stars}${subject?.product ? quote.inline(subject.product) : ""}`,
    status === "held" && until !== undefined && `${words.deadline}: ${until}`,
    status === "held" &&
      draft.approvers !== undefined &&
      words.approvals(draft.approvals?.length ?? 0, draft.approvers),
    draft.note !== undefined && quote.inline(draft.note, 300),
  ]);
}

/** What really goes out: a tool's parameters, or every part of the message. */
function outgoing({ words }: Voice, quote: Quoter, draft: Draft, layout: Layout, title: string): Rich {
  if (draft.channel === "action") {
    const context = JSON.stringify(draft.context ?? {});
    return lines([
      bold(words.parameters),
      quote.outgoing(JSON.stringify(draft.payload, null, 1), layout.text),
      context !== "{}" && fmt`${words.context}: ${quote.inline(context, layout.source)}`,
    ]);
  }
  const fields = draft.fields.filter(({ type }) => type !== "problem");
  quote.incomplete ||= fields.length > layout.fields;
  const parts = fields.slice(0, layout.fields).flatMap(({ name, type, text }, index) => [
    (index > 0 || type !== "text") && quote.inline(name),
    quote.outgoing(
      text,
      layout.text,
      draft.findings.filter(({ field }) => field === name),
    ),
  ]);
  return lines([bold(title), ...parts]);
}

function reasons({ words }: Voice, quote: Quoter, { findings }: Draft, layout: Layout): Rich {
  if (findings.length === 0) return fmt`${words.noFindings}`;
  const distinct = [...new Map(findings.map((finding) => [`${finding.message} ${finding.target}`, finding])).values()];
  // An approval waives every finding, so each has to have been in sight.
  quote.incomplete ||= distinct.length > layout.findings;
  const listed = distinct.slice(0, layout.findings).map(({ message, target, text }) => {
    const leads = target && target !== text ? fmt` (${words.leadsTo} ${quote.inline(target, 200)})` : "";
    return fmt`• ${quote.inline(message, 200)}${leads}`;
  });
  return lines([bold(words.why), ...listed]);
}

function preview(quote: Quoter, draft: Draft, fix: Fix, number: number, length: number): Rich {
  const changed = draft.fields.filter(({ name }) => fix.fields[name] !== undefined).slice(0, 2);
  return lines([
    fmt`${bold(`${number}.`)} ${quote.inline(fix.label)}`,
    ...changed.map(({ name, text }) => quote.change(text, fix.fields[name] ?? "", length)),
  ]);
}

function buttonsFor(
  { words }: Voice,
  quote: Quoter,
  { draft, group, size }: Shown,
  fixes: readonly Fix[],
): InlineKeyboardButton[][] {
  const toConsole = { text: words.console, callback_data: CONSOLE };
  const all = group ? ` (${size})` : "";
  const reject = button(`✖️ ${words.reject}${all}`, "no", draft, group);
  if (draft.status === "refused") return [[button(words.reopen, "reopen", draft), toConsole]];
  if (draft.status === "unknown") {
    return [
      [button(words.arrived, "arrived", draft), button(words.resend, "resend", draft)],
      [reject, toConsole],
    ];
  }
  if (draft.status !== "held") return [];
  if (quote.incomplete) return [[reject, toConsole]];
  const approve = draft.channel === "action" || draft.findings.length === 0 ? words.approve : words.approveAsIs;
  return [
    ...fixes.map((fix, index) => [
      button(`${index + 1}. ${quote.clip(fix.label, 50)}${all}`, "fix", draft, group, fix),
    ]),
    [button(`✅ ${approve}${all}`, "ok", draft, group), reject],
    [toConsole],
  ];
}

function fitted(draw: (layout: Layout) => View): View {
  return (
    [draw(LAYOUTS[0]), draw(LAYOUTS[1])].find(({ text }) => text.text.length <= MESSAGE_LENGTH) ?? draw(LAYOUTS[2])
  );
}

export function drawCard(voice: Voice, shown: Shown): View {
  const { draft, size, source } = shown;
  const { words } = voice;
  const held = draft.status === "held";
  return fitted((layout) => {
    const quote = new Quoter([...draft.findings, ...source.findings]);
    const top = [
      heading(voice, quote, draft),
      size > 1 && held && bold(words.group(size)),
      "",
      source.text !== "" && lines([bold(words.buyer), quote.block(source.text, layout.source)]),
      outgoing(voice, quote, draft, layout, words.draft),
      held && reasons(voice, quote, draft, layout),
    ];
    const fixes = quote.incomplete ? [] : shown.fixes.filter(({ all, passes }) => all && passes).slice(0, layout.fixes);
    const editable = draft.fields.some((field) => field.editable && field.type === "text");
    const text = lines([
      ...top,
      fixes.length > 0 && "",
      ...fixes.map((fix, index) => preview(quote, draft, fix, index + 1, layout.preview)),
      held && quote.incomplete && italic(words.tooLong),
      editable && italic(words.editHint),
    ]);
    return { text, buttons: buttonsFor(voice, quote, shown, fixes) };
  });
}

/** A text typed in reply to a card. It needs a tap, because a reply may only be a remark to a colleague. */
export function drawProposal(voice: Voice, draft: Draft): View {
  const { words } = voice;
  const clean = draft.findings.length === 0;
  return fitted((layout) => {
    const quote = new Quoter(draft.findings);
    const parts = [
      outgoing(voice, quote, draft, layout, words.proposal),
      !clean && reasons(voice, quote, draft, layout),
    ];
    const text = lines([...parts, quote.incomplete && italic(words.tooLong)]);
    return { text, buttons: quote.incomplete ? [] : [[button(clean ? words.send : words.sendAnyway, "edit", draft)]] };
  });
}
