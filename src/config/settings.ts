import { existsSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { parseEnv } from "node:util";
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import type { z } from "zod";
import type { Language, Localized } from "../check/types.js";
import { decodeText } from "../dictionaries/table/delimited.js";
import { cliLanguage } from "./language.js";
import { faultyLine, schemaProblems, syntaxProblem, unsetProblem } from "./problems.js";

export { httpUrl } from "../http-url.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** The set-up is wrong. `message` is the English of `wording`. */
export class ConfigError extends Error {
  override readonly name = "ConfigError";
  readonly wording: Localized;

  constructor(problem: Localized | string) {
    const wording = typeof problem === "string" ? { ru: problem, en: problem } : problem;
    super(wording.en);
    this.wording = wording;
  }
}

/** The language that a settings file names, or else the system's. The rest of the file may be broken. */
export function userLanguage(file: string): Language {
  try {
    const [, named] = /^language:\s*["']?(ru|en)\b/m.exec(decodeText(readFileSync(file))) ?? [];
    return (named as Language | undefined) ?? cliLanguage();
  } catch {
    return cliLanguage();
  }
}

/** A text file, in any encoding that Notepad or Excel saves. */
export const readText = async (path: string): Promise<string> => decodeText(await readFile(path));

/** Where a setting's key is written, or that of the nearest setting around it. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}

/**
 * Reads YAML with `${NAME}` taken from the environment, or from a `.env` file beside it. Errors name the line and
 * key, and never quote a value, which may be a token.
 */
export async function loadSettings<T>(file: string, schema: z.ZodType<T>, env: Environment = process.env): Promise<T> {
  if (!existsSync(file)) throw new ConfigError({ ru: `${file}: такого файла нет.`, en: `${file}: no such file.` });
  const beside = (name: string): string => join(dirname(file), name);
  const dotEnv = existsSync(beside(".env")) ? parseEnv(await readText(beside(".env"))) : {};
  const variables: Environment = { ...dotEnv, ...env };

  const text = await readText(file);
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, prettyErrors: false, merge: true });
  const problems: Localized[] = [];
  const lineAt = (offset = 0): number => Math.max(1, lines.linePos(offset).line);
  const add = (line: number, { ru, en }: Localized): void =>
    void problems.push({ ru: `${file}, строка ${line}: ${ru}`, en: `${file}, line ${line}: ${en}` });

  const [broken] = document.errors;
  if (broken) add(faultyLine(text, lineAt(broken.pos[0])), syntaxProblem(broken));
  visit(document, {
    Scalar(_, node): void {
      if (typeof node.value !== "string") return;
      node.value = node.value.replace(/\$\{(\w+)\}/g, (_match, name: string) => {
        const value = variables[name]?.trim();
        if (value) return value;
        const misnamed = [".env.txt", "env.txt"].find((other) => existsSync(beside(other)));
        add(lineAt(node.range?.[0]), unsetProblem(name, misnamed));
        return "";
      });
    },
  });

  if (problems.length === 0) {
    const input: unknown = document.toJS() ?? {};
    const result = schema.safeParse(input);
    if (result.success) return result.data;
    for (const { path, problem } of schemaProblems(schema, input)) {
      const key = path.join(".");
      add(lineAt(offsetOf(document, path)), {
        ru: `${key || "файл"}: ${problem.ru}`,
        en: `${key || "the file"}: ${problem.en}`,
      });
    }
  }
  throw new ConfigError({ ru: problems.map(({ ru }) => ru).join("\n"), en: problems.map(({ en }) => en).join("\n") });
}
