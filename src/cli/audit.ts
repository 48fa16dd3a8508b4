import type { Language, Localized } from "../check/types.js";
import { anchorFile } from "../gate/audit/anchor.js";
import { type TrailEntry, trailOf } from "../gate/audit/trail.js";
import { type Break, verifyAudit } from "../gate/audit/verify.js";
import { type ConfigOption, languageOf, withGate } from "./with-gate.js";

type Options = ConfigOption & { json?: boolean };

const PROBLEMS: Readonly<Record<Break["problem"], Localized>> = {
  removed: { ru: "удалена", en: "was removed" },
  changed: { ru: "изменена", en: "was changed" },
  "text-changed": { ru: "содержит изменённый текст", en: "had its text changed" },
  "text-removed": {
    ru: "лишилась текста до конца срока хранения",
    en: "had its text removed before the retention period ended",
  },
  "cut-off": {
    ru: "пропала: конец журнала обрезан или откачен",
    en: "is gone: the end of the record was cut off or rolled back",
  },
  "draft-differs": {
    ru: "расходится со своим черновиком: он изменён или удалён",
    en: "no longer agrees with its draft, which was changed or removed",
  },
};
const WORDS = {
  ru: {
    shop: "Магазин",
    entry: "запись",
    draft: "черновик",
    intact: (entries: number): string => `Журнал цел. Записей: ${entries}.`,
    noAnchor: (file: string): string =>
      `В ${file} нет контрольной отметки, поэтому обрезанный конец журнала мог остаться незамеченным.`,
    version: "версия",
    by: "автор",
    finding: "находка",
    waived: "разрешено",
    erased: "текст стёрт",
    noDraft: "В журнале нет черновика с таким id.",
  },
  en: {
    shop: "Shop",
    entry: "entry",
    draft: "draft",
    intact: (entries: number): string => `Intact: ${entries} entries.`,
    noAnchor: (file: string): string => `There is no anchor in ${file}, so a cut-off end may have gone unnoticed.`,
    version: "version",
    by: "by",
    finding: "finding",
    waived: "waived",
    erased: "text erased",
    noDraft: "The record has no draft with this id.",
  },
};

export function verify(options: Options): Promise<number> {
  const language = languageOf(options);
  const words = WORDS[language];
  return withGate(options, async (gate) => {
    const { entries, breaks, anchored } = await verifyAudit(gate);
    const lines = breaks.map(
      ({ shop, seq, problem, draftId }) =>
        `${words.shop} ${shop}: ${words.entry} ${seq}${draftId ? ` (${words.draft} ${draftId})` : ""} ${PROBLEMS[problem][language]}.`,
    );
    if (breaks.length === 0) lines.push(words.intact(entries));
    if (!anchored && entries > 0) lines.push(words.noAnchor(anchorFile(gate)));
    console.log(
      options.json ? JSON.stringify({ intact: breaks.length === 0, entries, breaks, anchored }) : lines.join("\n"),
    );
    return breaks.length === 0 ? 0 : 1;
  });
}

/** As JSON, with whatever a terminal would act on or hide written as an escape. */
const quoted = (value: unknown): string =>
  JSON.stringify(value).replace(/[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

function describe(
  { seq, at, action, channel, status, version, person, credential, dictionaries, digest, text }: TrailEntry,
  language: Language,
): string[] {
  const words = WORDS[language];
  const { content, ...rest } = text ?? {};
  const { operation, facts, target, source, payload, attachments = [], findings = [], waived = [] } = content ?? {};
  const details = {
    dictionaries,
    channel: content && channel,
    operation,
    context: facts?.context,
    target,
    source,
    payload,
    files: attachments.length > 0 ? attachments : undefined,
    ...rest,
  };
  return [
    `#${seq} ${new Date(at).toISOString()} ${action}${status ? ` -> ${status}, ${words.version} ${version}` : ""}, ${words.by} ${quoted(person)} (${credential})`,
    ...Object.entries(details).flatMap(([name, value]) =>
      value === undefined || value === null ? [] : [`    ${name}: ${quoted(value)}`],
    ),
    ...findings.map(({ code, text }) => `    ${words.finding}: ${code} ${quoted(text)}`),
    ...waived.map((id) => `    ${words.waived}: ${quoted(id)}`),
    ...(digest && !text ? [`    (${words.erased})`] : []),
  ];
}

export async function show(id: string, options: Options): Promise<void> {
  const trail = await withGate(options, (gate) => trailOf(gate.store, id));
  const language = languageOf(options);
  if (trail.length === 0) throw new Error(WORDS[language].noDraft);
  console.log(options.json ? JSON.stringify(trail) : trail.flatMap((entry) => describe(entry, language)).join("\n"));
}
