import { setImmediate as nextTurn } from "node:timers/promises";
import { CHANNEL_NAMES, KIND_NAMES, OPERATION_NAMES, STATUS_NAMES, VERDICT_NAMES } from "../../api/labels.js";
import type { Kind, Language, Localized } from "../../check/types.js";
import { CSV_START, csvLine } from "../../dictionaries/csv-writer.js";
import type { Draft } from "../../gate/draft.js";
import type { Gate } from "../../gate/gate.js";
import { fieldsOf } from "../../gate/judge.js";
import { localTime } from "../calendar.js";
import { kindsIn, timeZoneOf } from "../scope.js";

/** Excel's cell holds 32,767 characters, and spills the rest into new rows, where it could start a formula. */
const LONGEST_CELL = 32_000;

type Cell = (draft: Draft, language: Language, timeZone: string) => string | number | null | undefined;

function textOf({ channel, content, erased }: Draft): string {
  if (erased) return "";
  if (channel === "action") return JSON.stringify(content.payload);
  return fieldsOf(channel, content)
    .flatMap((field) => (field.type === "text" ? field.text : field.type === "url" ? field.url : []))
    .join("\n");
}

const COLUMNS: readonly (Localized & { cell: Cell })[] = [
  { ru: "Создан", en: "Created", cell: ({ createdAt }, _, timeZone) => localTime(createdAt, timeZone) },
  { ru: "Магазин", en: "Shop", cell: ({ shop }) => shop },
  { ru: "Канал", en: "Channel", cell: ({ channel }, language) => CHANNEL_NAMES[channel][language] },
  {
    ru: "Операция",
    en: "Operation",
    cell: ({ operation }, language) => OPERATION_NAMES.get(operation)?.[language] ?? operation,
  },
  { ru: "Адресат", en: "Target", cell: ({ content }) => Object.values(content.target).join(" ") },
  { ru: "Товар", en: "Product", cell: ({ content }) => content.subject?.product },
  { ru: "Оценка", en: "Rating", cell: ({ content }) => content.subject?.rating },
  { ru: "Слова покупателя", en: "Buyer's words", cell: ({ content }) => content.source },
  { ru: "Ответ", en: "Reply", cell: textOf },
  { ru: "Проверка", en: "Verdict", cell: ({ verdict }, language) => VERDICT_NAMES[verdict][language] },
  {
    ru: "Причины",
    en: "Reasons",
    cell: ({ reasons }, language) =>
      kindsIn(reasons)
        .map((kind) => KIND_NAMES[kind as Kind][language])
        .join(", "),
  },
  { ru: "Состояние", en: "Status", cell: ({ status }, language) => STATUS_NAMES[status][language] },
  { ru: "Кто решил", en: "Decided by", cell: ({ decidedBy }) => decidedBy },
  {
    ru: "Когда решено",
    en: "Decided",
    cell: ({ decidedAt }, _, timeZone) => decidedAt && localTime(decidedAt, timeZone),
  },
  { ru: "С правкой", en: "Edited", cell: ({ edited }, language) => (edited ? { ru: "да", en: "yes" }[language] : "") },
  { ru: "Примечание", en: "Note", cell: ({ note }, language) => note && JSON.parse(note)[language] },
  { ru: "Черновик", en: "Draft", cell: ({ id }) => id },
];

const fitted = (cell: ReturnType<Cell>): string | number | undefined =>
  typeof cell === "string" && cell.length > LONGEST_CELL ? `${cell.slice(0, LONGEST_CELL)}…` : (cell ?? undefined);

/** A spreadsheet with a row for each draft, in pieces. Times are in each shop's own zone. */
export async function* historyCsv(
  gate: Gate,
  pages: AsyncIterable<Draft[]>,
  language: Language,
): AsyncGenerator<string> {
  yield CSV_START + csvLine(COLUMNS.map((column) => column[language]));
  for await (const drafts of pages) {
    yield drafts
      .map((draft) => {
        const timeZone = timeZoneOf(gate, [draft.shop]);
        return csvLine(COLUMNS.map(({ cell }) => fitted(cell(draft, language, timeZone))));
      })
      .join("");
    // SQLite answers without leaving the event loop, so other requests would wait for the whole file.
    await nextTurn();
  }
}
