import { anchorFile } from "../gate/audit/anchor.js";
import { type TrailEntry, trailOf } from "../gate/audit/trail.js";
import { type Break, verifyAudit } from "../gate/audit/verify.js";
import { type ConfigOption, withGate } from "./with-gate.js";

type Options = ConfigOption & { json?: boolean };

const PROBLEMS: Readonly<Record<Break["problem"], string>> = {
  removed: "was removed",
  changed: "was changed",
  "text-changed": "had its text changed",
  "text-removed": "had its text removed before the retention period ended",
  "cut-off": "is gone: the end of the record was cut off or rolled back",
  "draft-differs": "no longer agrees with its draft, which was changed or removed",
};

export function verify(options: Options): Promise<number> {
  return withGate(options, async (gate) => {
    const { entries, breaks, anchored } = await verifyAudit(gate);
    const lines = breaks.map(
      ({ shop, seq, problem, draftId }) =>
        `Shop ${shop}: entry ${seq}${draftId ? ` (draft ${draftId})` : ""} ${PROBLEMS[problem]}.`,
    );
    if (breaks.length === 0) lines.push(`Intact: ${entries} entries.`);
    if (!anchored && entries > 0)
      lines.push(`There is no anchor in ${anchorFile(gate)}, so a cut-off end may have gone unnoticed.`);
    console.log(
      options.json ? JSON.stringify({ intact: breaks.length === 0, entries, breaks, anchored }) : lines.join("\n"),
    );
    return breaks.length === 0 ? 0 : 1;
  });
}

/** As JSON, with whatever a terminal would act on or hide written as an escape. */
const quoted = (value: unknown): string =>
  JSON.stringify(value).replace(/[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

function describe({
  seq,
  at,
  action,
  channel,
  status,
  version,
  person,
  credential,
  dictionaries,
  digest,
  text,
}: TrailEntry): string[] {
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
    `#${seq} ${new Date(at).toISOString()} ${action}${status ? ` -> ${status}, version ${version}` : ""}, by ${quoted(person)} (${credential})`,
    ...Object.entries(details).flatMap(([name, value]) =>
      value === undefined || value === null ? [] : [`    ${name}: ${quoted(value)}`],
    ),
    ...findings.map(({ code, text }) => `    finding: ${code} ${quoted(text)}`),
    ...waived.map((id) => `    waived: ${quoted(id)}`),
    ...(digest && !text ? ["    (text erased)"] : []),
  ];
}

export async function show(id: string, options: Options): Promise<void> {
  const trail = await withGate(options, (gate) => trailOf(gate.store, id));
  if (trail.length === 0) throw new Error("The record has no draft with this id.");
  console.log(options.json ? JSON.stringify(trail) : trail.flatMap(describe).join("\n"));
}
