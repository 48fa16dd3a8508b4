export { discountText } from "./cells/conditions.js";
export { parseEntry, type ReadOptions, type TypedRow } from "./entry.js";
export { DictionaryError } from "./error.js";
export { dictionaryToCsv, EMPTY_DICTIONARIES, entriesToRows } from "./export.js";
export { readDictionaryFile } from "./file.js";
export { folderSignature, readDictionaries } from "./folder.js";
export type { FileReport, Note, Report } from "./report.js";
export { createSnapshot } from "./snapshot.js";
export { MAX_FILE_BYTES } from "./table/index.js";
