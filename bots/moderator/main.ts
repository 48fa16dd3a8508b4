#!/usr/bin/env node
import { dirname, resolve } from "node:path";
import { Command } from "commander";
import { loadSettings } from "replywall/settings";
import { complain } from "../complain.js";
import { startBot } from "./bot.js";
import { settingsSchema } from "./settings.js";

const EXAMPLE = `
Example:
  replywall keys add bot --role owner --delegate
  replywall people add night-shift --telegram 123456789
  replywall-moderator --config moderator.yaml

moderator.yaml:
  replywall: { url: "http://127.0.0.1:8080", key: "\${REPLYWALL_KEY}" }
  telegram: { token: "\${MODERATOR_BOT_TOKEN}", chatId: -1001234567890 }   # /id tells the chat's id`;

const { config } = new Command("replywall-moderator")
  .description("Shows held drafts as cards in a staff chat, where listed people fix, approve or reject them.")
  .option("-c, --config <file>", "the bot's settings", "moderator.yaml")
  .addHelpText("after", EXAMPLE)
  .parse()
  .opts<{ config: string }>();

try {
  const settings = await loadSettings(config, settingsSchema);
  const bot = await startBot({ ...settings, stateFile: resolve(dirname(config), settings.stateFile) }, console.error);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void bot.stop());
  await bot.done;
} catch (error) {
  complain(error, config);
}
