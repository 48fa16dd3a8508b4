import { type Command, Option } from "commander";
import { LANGUAGES } from "../check/types.js";
import { configCommand } from "./command.js";
import type { DoctorOptions } from "./doctor.js";

export function addDoctorCommand(program: Command): void {
  configCommand(
    program,
    "doctor",
    "Say whether each token works, when it expires, and what rights it lacks or does not need. Exit 1 if one fails.",
    "replywall doctor --config replywall.yaml",
  )
    .option("--shop <name>", "one shop (default: all)")
    .addOption(new Option("--language <language>", "of the report (default: the config's)").choices(LANGUAGES))
    .option("--json", "print JSON")
    .action(async (options: DoctorOptions) => {
      process.exitCode = await (await import("./doctor.js")).doctor(options);
    });
}
