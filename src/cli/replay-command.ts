import { type Command, InvalidArgumentError } from "commander";
import { configCommand } from "./command.js";

function count(text: string): number {
  if (/^[1-9]\d{0,5}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number, such as 30.");
}

export function addReplayCommand(program: Command): void {
  configCommand(
    program,
    "replay <folder>",
    "Show which past verdicts would flip if this folder held the shop's dictionaries. Exit 1 if any would.",
    "cp -r dictionaries proposed   # then edit the copy\n  replywall replay proposed --days 30",
  )
    .option("--shop <name>", "the shop, if there are several")
    .option("--days <number>", "how far back to go", count, 30)
    .option("--show <number>", "the most drafts to list in each direction", count, 20)
    .option("--json", "print JSON")
    .action(async (folder, options) => {
      process.exitCode = await (await import("./replay.js")).replayFolder(folder, options);
    });
}
