export interface Row {
  /** Counted from 1, as a spreadsheet numbers it. */
  number: number;
  /** Trimmed. */
  cells: string[];
}

export interface Sheet {
  name: string;
  rows: Row[];
  /** The file ends in the middle of its last line, as one that is still being written does. */
  unterminated?: boolean;
}

/** The rows that hold anything. `first` is the number of the first record. */
export function filledRows(records: readonly (readonly string[])[], first = 1): Row[] {
  const rows: Row[] = [];
  records.forEach((record, index) => {
    const cells = record.map((cell) => cell.trim());
    if (cells.some(Boolean)) rows.push({ number: first + index, cells });
  });
  return rows;
}

/** A heading without its case, punctuation and bracketed remarks: `Действует до (вкл.):` is `действует до`. */
export function headerKey(cell: string): string {
  return cell
    .slice(0, 100)
    .normalize("NFKC")
    .replace(/(?<=[a-z])(?=[A-Z][a-z])/g, " ")
    .toLowerCase()
    .replaceAll("ё", "е")
    .replace(/\(.*?\)|[^\p{L}\d]/gu, " ")
    .replace(/ +/g, " ")
    .trim();
}
