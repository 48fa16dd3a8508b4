import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { parseEnv } from "node:util";
import { isNode, LineCounter, parseDocument, visit } from "yaml";
import type { z } from "zod";
import { decodeText } from "../dictionaries/table/delimited.js";

export type Environment = Readonly<Record<string, string | undefined>>;

export class ConfigError extends Error {
  override readonly name = "ConfigError";
}

const readText = async (path: string): Promise<string> => decodeText(await readFile(path));

function describe(issue: z.core.$ZodIssue): { path: PropertyKey[]; message: string }[] {
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({ path: [...issue.path, key], message: "there is no such setting" }));
  }
  const missing = issue.code === "invalid_type" && issue.input === undefined;
  const message = issue.code === "invalid_key" ? issue.issues[0]?.message : missing ? "is required" : undefined;
  return [{ path: issue.path, message: message ?? issue.message }];
}

/**
 * Reads YAML with `${NAME}` taken from the environment, or from a `.env` file beside it. Errors name the line and
 * key, and never quote a value, which may be a token.
 */
export async function loadSettings<T>(file: string, schema: z.ZodType<T>, env: Environment = process.env): Promise<T> {
  if (!existsSync(file)) throw new ConfigError(`${file}: no such file.`);
  const dotEnv = join(dirname(file), ".env");
  const variables: Environment = { ...(existsSync(dotEnv) ? parseEnv(await readText(dotEnv)) : {}), ...env };

  const lines = new LineCounter();
  const document = parseDocument(await readText(file), { lineCounter: lines, prettyErrors: false, merge: true });
  const at = (offset: number | undefined): string => `${file}, line ${lines.linePos(offset ?? 0).line}`;
  const problems = document.errors.slice(0, 1).map(({ pos, code }) => {
    const hint = "Indent with spaces, and put quotes round a value with a colon, braces or a leading *";
    return `${at(pos[0])}: this is not valid YAML (${code.toLowerCase().replaceAll("_", " ")}). ${hint}.`;
  });

  visit(document, {
    Scalar(_, node): void {
      if (typeof node.value !== "string") return;
      node.value = node.value.replace(/\$\{(\w+)\}/g, (_match, name: string) => {
        const value = variables[name]?.trim();
        if (!value) problems.push(`${at(node.range?.[0])}: the variable ${name} is not set, or is empty.`);
        return value ?? "";
      });
    },
  });
  if (problems.length > 0) throw new ConfigError(problems.join("\n"));

  const result = schema.safeParse(document.toJS() ?? {}, { reportInput: true });
  if (result.success) return result.data;

  const lineOf = (path: PropertyKey[]): number | undefined => {
    const node = document.getIn(path, true);
    return isNode(node) || path.length === 0 ? (isNode(node) ? node.range?.[0] : 0) : lineOf(path.slice(0, -1));
  };
  const described = result.error.issues.flatMap(describe);
  throw new ConfigError(
    described.map(({ path, message }) => `${at(lineOf(path))}: ${path.join(".") || "the file"}: ${message}`).join("\n"),
  );
}
