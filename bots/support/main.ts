#!/usr/bin/env node
import { cpSync } from "node:fs";
import { Command } from "commander";
import { complain } from "../complain.js";
import { startBot } from "./bot.js";
import { readSettings } from "./settings.js";

const SAMPLE = new URL("bots/support/sample", import.meta.resolve("replywall/package.json"));

const EXAMPLE = `
Example:
  replywall-support --init shop && cd shop    # a sample FAQ, orders and both configs
  export TELEGRAM_TOKEN=...                   # from @BotFather; only the service reads it
  export REPLYWALL_KEY=$(replywall keys add support --role agent --scenario support)
  replywall serve &
  MODEL_URL=http://127.0.0.1:11434/v1 MODEL=qwen3 replywall-support`;

const { config, init } = new Command("replywall-support")
  .description("A Telegram support bot that answers from an FAQ through any OpenAI-compatible model, behind replywall.")
  .option("-c, --config <file>", "the bot's settings", "support.yaml")
  .option("--init <folder>", "copy the sample there, keeping any file that exists, and exit")
  .addHelpText("after", EXAMPLE)
  .parse()
  .opts<{ config: string; init?: string }>();

try {
  if (init) {
    cpSync(SAMPLE, init, { recursive: true, force: false });
    console.log(`The sample is in ${init}. Put your own answers in faq.md, and your contacts in dictionaries.`);
  } else {
    const bot = await startBot(await readSettings(config), console.error);
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void bot.stop());
    await bot.done;
  }
} catch (error) {
  complain(error, config);
}
