import { faultsOfTarget } from "./addresses/targets.js";
import { canonicalEmail, canonicalHandle, canonicalPhone } from "./canonical.js";
import { type Draft, inspectDraft } from "./drafts.js";
import { distinct } from "./inspect.js";
import { kindOf, sentenceFor } from "./messages.js";
import type { Fault, Hit, Setting } from "./page.js";
import { judgeEmail, judgeFile, judgeHandle, judgePhone } from "./policy/contacts.js";
import { Policy } from "./policy/policy.js";
import type { Snapshot } from "./snapshot.js";
import {
  CHANNELS,
  type CheckContext,
  type Field,
  type Finding,
  type Firewall,
  type FirewallOptions,
  FORMATS,
  InputError,
  LANGUAGES,
  type Language,
  MAX_TEXT_LENGTH,
  type Verdict,
} from "./types.js";

const CONTACTS = {
  phone: [canonicalPhone, judgePhone],
  email: [canonicalEmail, judgeEmail],
  handle: [canonicalHandle, judgeHandle],
} as const;

function requireText(field: string, value: unknown): void {
  if (typeof value !== "string") throw new InputError("input.invalid", field, `"${field}" must be a string.`);
  if (value.length > MAX_TEXT_LENGTH) {
    throw new InputError(
      "input.too-long",
      field,
      `"${field}" has ${value.length} characters; the limit is ${MAX_TEXT_LENGTH}.`,
    );
  }
}

function requireOneOf(field: string, value: unknown, choices: readonly unknown[]): void {
  if (!choices.includes(value))
    throw new InputError("input.invalid", field, `"${field}" must be one of: ${choices.join(", ")}.`);
}

function requireDraft(field: string, { text, format, maxLength }: Draft): void {
  requireText(field, text);
  if (format !== undefined) requireOneOf("format", format, FORMATS);
  if (maxLength !== undefined && !(typeof maxLength === "number" && maxLength >= 0)) {
    throw new InputError("input.invalid", "maxLength", '"maxLength" must be a number, 0 or more.');
  }
}

function findingOf({ start, end, fault }: Hit, text: string, language: Language): Finding {
  const { code, value, target, params } = fault;
  const message = sentenceFor(fault, language) as string;
  const finding: Finding = { kind: kindOf(code), code, start, end, text: text.slice(start, end), message };
  if (value !== undefined) finding.value = value;
  if (target !== undefined) finding.target = target;
  if (params !== undefined) finding.params = params;
  return finding;
}

/** Fails closed: whatever goes wrong inside the check holds the text. */
function findingsIn(draft: Draft, setting: Setting, language: Language, find = inspectDraft): Finding[] {
  const { text } = draft;
  let hits: Hit[];
  try {
    hits = distinct(find(draft, setting));
  } catch {
    hits = [{ start: 0, end: text.length, fault: { code: "rule.check-failed" } }];
  }
  const findings: Finding[] = [];
  for (let index = 0; index < hits.length; index++) findings.push(findingOf(hits[index] as Hit, text, language));
  return findings;
}

function checkField(field: Field, setting: Setting, language: Language): Finding[] {
  const whole = (text: string, judge: () => (Fault | undefined)[]): Finding[] => {
    requireText(field.name, text);
    return findingsIn({ text }, setting, language, () =>
      judge().flatMap((fault) => (fault ? { start: 0, end: text.length, fault } : [])),
    );
  };
  switch (field.type) {
    case "text":
      requireDraft(field.name, field);
      return findingsIn(field, field.noOutsideLinks ? { ...setting, noOutsideLinks: true } : setting, language);
    case "url":
      return whole(field.url, () => faultsOfTarget("link", field.url, setting));
    case "contact": {
      const [canonical, judge] = CONTACTS[field.kind];
      return whole(field.value, () => [judge(canonical(field.value) ?? field.value, setting)]);
    }
    case "media": {
      const { url, sha256, fileId } = field;
      // A platform fetches a media address itself, so a relative one is no safer than any other.
      if (url !== undefined)
        return whole(url, () => faultsOfTarget("image", url.replace(/^[\s./#?]+/, "") || "about:blank", setting));
      const file = sha256?.toLowerCase() ?? fileId ?? "";
      return whole(file, () => (fileId !== undefined && !judgeFile(fileId, setting) ? [] : [judgeFile(file, setting)]));
    }
    case "problem": {
      const { kind, code, wording, value } = field;
      return [
        {
          kind,
          code,
          start: 0,
          end: 0,
          text: "",
          message: wording[language],
          wording,
          ...(value === undefined ? {} : { value }),
        },
      ];
    }
    default:
      throw new InputError("input.invalid", "type", '"type" must be one of: text, url, contact, media, problem.');
  }
}

const verdictOf = (findings: Finding[]): Verdict =>
  findings.length
    ? { action: "hold", findings: findings as [Finding, ...Finding[]] }
    : { action: "pass", findings: findings as [] };

/** A synchronous, pure check against one snapshot of a shop's dictionaries. */
export function createFirewall(snapshot: Snapshot, options: FirewallOptions): Firewall {
  const policy = new Policy(snapshot, options);
  const usualLanguage = options.language ?? "ru";

  function settingOf(context: CheckContext): Setting {
    if (typeof context !== "object" || context === null) {
      throw new InputError("input.invalid", "input", 'The input must be an object, like { channel: "wb", text: "…" }.');
    }
    const { channel, source, language } = context;
    requireOneOf("channel", channel, CHANNELS);
    if (source !== undefined) requireText("source", source);
    if (language !== undefined) requireOneOf("language", language, LANGUAGES);
    return { policy, channel, source: source ?? "" };
  }

  return {
    version: snapshot.version,
    snapshot,
    check(input) {
      const setting = settingOf(input);
      requireDraft("text", input);
      return verdictOf(findingsIn(input, setting, input.language ?? usualLanguage));
    },
    checkFields(fields, context) {
      const setting = settingOf(context);
      const language = context.language ?? usualLanguage;
      return verdictOf(
        fields.flatMap((field) =>
          checkField(field, setting, language).map((finding) => ({ ...finding, field: field.name })),
        ),
      );
    },
  };
}
