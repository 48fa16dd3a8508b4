/** Excel takes a CSV file for UTF-8 only when it starts with this. */
export const CSV_START = "\ufeff";

/** What a spreadsheet would run as a formula, or turn into a number and lose digits of; `#` starts a list's comment. */
const NOT_PLAIN_TEXT = /^\s*[=+\-@＝＋－＠'#]|^[\t\r\n]|^0\d+$|^\d{12,}$|^\d+e\d+$/i;

/** An apostrophe in front keeps a cell as text; the dictionaries' reader drops it again. */
function csvCell(cell: string | number | undefined): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = NOT_PLAIN_TEXT.test(cell) ? `'${cell}` : cell;
  // Excel splits on commas in other locales, where the text after one would become a cell of its own.
  return /[";,\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row with its line end, separated by semicolons as Russian Excel expects. */
export function csvLine(cells: readonly (string | number | undefined)[]): string {
  return `${cells.map(csvCell).join(";")}\r\n`;
}

export function toCsv(rows: readonly (readonly (string | number | undefined)[])[]): string {
  return CSV_START + rows.map(csvLine).join("");
}
