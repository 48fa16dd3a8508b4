#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import type { Language } from "../check/types.js";
import { VERSION } from "../version.js";
import { addCheckCommands } from "./check-commands.js";
import { addDoctorCommand } from "./doctor-command.js";
import { addDrillCommand } from "./drill-command.js";
import { addReplayCommand } from "./replay-command.js";
import { addServiceCommands } from "./service-commands.js";

// Commands import their code when they run, so that `replywall check` loads no server or database.
const program = new Command("replywall")
  .description("Checks what an AI agent wrote before it is published, and holds the rest for a person.")
  .version(VERSION)
  .showHelpAfterError("Add --help to see the options and an example.")
  .addHelpText("after", "\nExample:\n  replywall init && replywall serve")
  .exitOverride();
addCheckCommands(program);
addServiceCommands(program);
addDoctorCommand(program);
addReplayCommand(program);
addDrillCommand(program);

let options: { config?: string; language?: Language } = {};
program.hook("preAction", (_, command) => {
  options = command.opts();
});

try {
  await program.parseAsync();
} catch (error) {
  // Exit code 1 means "held", so every error is 2.
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    const { errorText } = await import("./errors.js");
    const language = options.language ?? (await import("./with-gate.js")).languageOf(options);
    console.error(errorText(error, language));
    process.exitCode = 2;
  }
}
