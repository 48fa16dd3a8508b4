#!/usr/bin/env node
import { setMaxListeners } from "node:events";
import { constants, copyFileSync, existsSync } from "node:fs";
import { Command, InvalidArgumentError } from "commander";
import { ConfigError, loadSettings } from "replywall/settings";
import { complain } from "../complain.js";
import { runBot } from "./bot.js";
import { settingsSchema } from "./settings.js";

const EXAMPLE = `
Example:
  replywall-reviews --init
  replywall-reviews --dry-run --limit 10`;

const SAMPLE = new URL("templates/reviews.yaml", import.meta.resolve("replywall/package.json"));

function count(value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Expected a positive whole number.");
}

const { config, init, ...options } = new Command("replywall-reviews")
  .description("Answers marketplace reviews and questions through replywall, from templates or with a model.")
  .option("-c, --config <file>", "the bot's settings", "reviews.yaml")
  .option("--init", "write sample settings, then stop")
  .option("--dry-run", "show the drafts and their verdicts, and submit nothing")
  .option("--once", "answer what is waiting, then stop")
  .option("--limit <count>", "draft at most this many from each list, then stop", count)
  .addHelpText("after", EXAMPLE)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts<{ config: string; init?: boolean; dryRun?: boolean; once?: boolean; limit?: number }>();

// The first signal lets the drafts under way finish; a second one ends the process.
const stopping = new AbortController();
setMaxListeners(0, stopping.signal);
for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stopping.abort());

try {
  if (init) {
    copyFileSync(SAMPLE, config, constants.COPYFILE_EXCL);
    console.log(config);
    process.exit();
  }
  if (!existsSync(config)) {
    throw new ConfigError({
      ru: `${config}: такого файла нет. Образец создаст «replywall-reviews --init».`,
      en: `${config}: no such file. "replywall-reviews --init" writes a sample.`,
    });
  }
  const settings = await loadSettings(config, settingsSchema);
  const succeeded = await runBot(settings, { ...options, signal: stopping.signal, print: console.log });
  process.exitCode = succeeded || stopping.signal.aborted ? 0 : 1;
} catch (error) {
  complain(error, config);
}
