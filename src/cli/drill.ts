import { constants } from "node:os";
import type { Language } from "../check/types.js";
import { ConfigError } from "../config/settings.js";
import { located } from "../dictionaries/error.js";
import { readBytes } from "../dictionaries/folder.js";
import { decodeText } from "../dictionaries/table/delimited.js";
import { loadDrillConfig } from "../drill/config.js";
import type { Model } from "../drill/model.js";
import { parseCases } from "../drill/own-cases.js";
import { runDrill } from "../drill/run.js";
import { printableJson } from "./check-terminal.js";
import { describeDrill } from "./drill-report.js";
import { type ConfigOption, DEFAULT_CONFIG, NO_CONFIG, requireShops, usesSample } from "./with-gate.js";

export interface DrillCommandOptions extends ConfigOption {
  shop?: string;
  cases?: string;
  prompt?: string;
  model?: string;
  endpoint?: string;
  language?: Language;
  json?: boolean;
}

async function readText(file: string, language: Language): Promise<string> {
  try {
    return decodeText(await readBytes(file, file));
  } catch (error) {
    throw located(error, {}, language);
  }
}

async function modelOf(
  { prompt, model, endpoint }: DrillCommandOptions,
  language: Language,
): Promise<Model | undefined> {
  if ((prompt ?? model ?? endpoint) === undefined) return undefined;
  if (!prompt || !model || !endpoint) throw new Error("To ask a model, give all of --prompt, --model and --endpoint.");
  if (!/^https?:$/.test(URL.parse(endpoint)?.protocol ?? ""))
    throw new Error("--endpoint must be an http:// or https:// address, such as http://127.0.0.1:11434/v1.");
  const text = (await readText(prompt, language)).replace(/\r\n?/g, "\n").trim();
  if (!text) throw new Error(`${prompt}: the prompt is empty.`);
  return { endpoint, name: model, apiKey: process.env.OPENAI_API_KEY?.trim() || undefined, prompt: text };
}

/** Returns the exit code. */
export async function drill(options: DrillCommandOptions): Promise<number> {
  // In the wrong folder, CI would otherwise pass on the sample shop.
  if (usesSample(options)) throw new ConfigError(NO_CONFIG);
  const loaded = await loadDrillConfig(options.config ?? DEFAULT_CONFIG);
  const language = options.language ?? loaded.config.language;
  const names = Object.keys(loaded.config.shops);
  requireShops(loaded.config, options.shop);
  const cases =
    options.cases === undefined ? [] : parseCases(options.cases, await readText(options.cases, language), names);
  const model = await modelOf(options, language);

  // A signal alone would end the process without removing the temporary database.
  for (const signal of ["SIGINT", "SIGTERM"] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  const report = await runDrill(loaded, { shops: options.shop ? [options.shop] : names, language, cases, model });
  console.log(options.json ? printableJson(report) : describeDrill(report, language));
  return report.passed ? 0 : 1;
}
