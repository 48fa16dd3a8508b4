import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { CHANNELS, InputError } from "../check/types.js";
import { DictionaryError, quoted } from "../dictionaries/error.js";
import { readBytes } from "../dictionaries/folder.js";
import { headerKey, type Row, readTable } from "../dictionaries/table/index.js";
import { CHANNEL_WORDS } from "../dictionaries/words.js";
import { lineBatches, parseLine } from "./check-lines.js";

export interface Reply {
  /** Its row or line in the file. */
  row: number;
  sheet?: string;
  /** The fields of a draft, not yet validated; or why the line could not be read. */
  record: Record<string, unknown> | InputError;
  /** How much of the file has been read, from 0 to 1. */
  progress: number;
}

/** Headings of the shop's reply, surest first. In an export of reviews, bare "text" is the buyer's. */
const REPLY = [
  /^(?:(?:текст|ваш|наш) )?ответа?(?: продавца| магазина| поставщика| бренда| оператора| на отзыв| на вопрос)?$|^ответы$/,
  /^(?:(?:seller|shop|agent|our) )?(?:reply|replies|answer|response|draft)(?: text)?$|^комментарий (?:продавца|магазина)$/,
  /^(?:text|message|текст|сообщение|текст сообщения)$/,
];
const SOURCE = /^(?:source|review|question|(?:review|question) text|(?:текст )?(?:отзыва?|вопроса?)(?: покупателя)?)$/;
const CHANNEL = /^(?:channel|marketplace|platform|канал|площадка|маркетплейс)$/;

type Columns = Record<"text" | "source" | "channel" | "format", number>;

function columnsOf(headings: readonly string[], wanted: string | undefined): Columns | undefined {
  const keys = headings.map(headerKey);
  const find = (pattern: RegExp): number => keys.findIndex((key) => pattern.test(key));
  const text =
    wanted === undefined ? (REPLY.map(find).find((index) => index >= 0) ?? -1) : keys.indexOf(headerKey(wanted));
  if (text < 0) return undefined;
  const source = [find(SOURCE), find(REPLY[2] as RegExp)].find((index) => index >= 0 && index !== text) ?? -1;
  return { text, source, channel: find(CHANNEL), format: keys.indexOf("format") };
}

function recordOf(values: readonly unknown[], columns: Columns): Record<string, unknown> {
  const written = values[columns.channel];
  const word = typeof written === "string" ? headerKey(written).replace(/ (?:market|маркет)$/, "") : "";
  const channel = CHANNELS.find((name) => CHANNEL_WORDS[name].test(word)) ?? written;
  const [text, source] = [values[columns.text], values[columns.source]];
  // Wildberries nests the reply: "answer": {"text": "…"}.
  const nested = typeof text === "object" && text !== null && "text" in text ? text.text : text;
  return {
    text: nested ?? "",
    source: typeof source === "string" ? source : undefined,
    channel,
    format: values[columns.format],
  };
}

/** Past replies from a table or JSONL file, in order. Throws `DictionaryError` if it cannot tell where they are. */
export function readReplies(file: string, column: string | undefined): AsyncGenerator<Reply> {
  return /\.(?:jsonl|ndjson)$/i.test(file) ? fromLines(file, column) : fromTable(file, column);
}

async function* fromLines(file: string, column: string | undefined): AsyncGenerator<Reply> {
  const { size } = await stat(file);
  const stream = createReadStream(file);
  let row = 0;
  let known: { shape: string; columns: Columns | undefined } | undefined;
  for await (const lines of lineBatches(stream)) {
    for (const line of lines) {
      row++;
      if (line?.trim() === "") continue;
      let record: Reply["record"];
      try {
        const parsed = parseLine(line);
        const keys = Object.keys(parsed);
        if (known?.shape !== keys.join()) known = { shape: keys.join(), columns: columnsOf(keys, column) };
        if (!known.columns)
          throw new InputError(
            "input.invalid",
            "text",
            `The line has no "${column ?? "text"}". Name the key with --column.`,
          );
        record = recordOf(Object.values(parsed), known.columns);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        record = error;
      }
      yield { row, record, progress: stream.bytesRead / size };
    }
  }
}

async function* fromTable(file: string, column: string | undefined): AsyncGenerator<Reply> {
  const headings = (cells: readonly string[]): number =>
    Object.values(columnsOf(cells, column) ?? {}).filter((index) => index >= 0).length;
  const sheets = await readTable(file, await readBytes(file, file), { headings, prose: true });
  const tables = sheets.flatMap(({ name, rows }) => {
    const scores = rows.slice(0, 20).map(({ cells }) => (headings(cells) > 0 ? cells.filter(Boolean).length : 0));
    const index = scores.indexOf(Math.max(1, ...scores));
    const columns = index < 0 ? undefined : columnsOf((rows[index] as Row).cells, column);
    return columns ? [{ name, columns, rows: rows.slice(index + 1) }] : [];
  });
  const first = sheets.find(({ rows }) => rows.length > 0);
  if (tables.length === 0 && first) {
    const heading = first.rows[0]?.cells.filter(Boolean).join("; ") ?? "";
    // One reply a line needs no heading; a CSV whose first line is a list and not a sentence has columns.
    if (
      column !== undefined ||
      first.rows.some(({ cells }) => cells.length > 1) ||
      (/^[^.!?]*[,;][^.!?]*$/.test(heading) && /\.csv$/i.test(file))
    ) {
      throw new DictionaryError({
        ru: `Непонятно, в каком столбце ответы. Первая строка: ${quoted(heading)}. Укажите столбец: --column "Ответ".`,
        en: `It is not clear which column holds the replies. The first row is ${quoted(heading)}. Name it: --column "Reply".`,
      });
    }
    tables.push({ ...first, columns: { text: 0, source: -1, channel: -1, format: -1 } });
  }
  const total = tables.reduce((sum, { rows }) => sum + rows.length, 0);
  let done = 0;
  for (const { name, rows, columns } of tables) {
    for (const { number, cells } of rows) {
      yield {
        row: number,
        ...(tables.length > 1 && { sheet: name }),
        record: recordOf(cells, columns),
        progress: ++done / total,
      };
    }
  }
}
