import { type Command, Option } from "commander";
import { LANGUAGES } from "../check/types.js";
import { configCommand } from "./command.js";
import type { DrillCommandOptions } from "./drill.js";

export function addDrillCommand(program: Command): void {
  configCommand(
    program,
    "drill",
    "Play a fooled model against your config, with stand-ins for the platforms. Exit 1 if anything gets out.",
    "replywall drill --config replywall.yaml --cases drill.jsonl\n" +
      "  replywall drill --prompt prompt.txt --model qwen3 --endpoint http://127.0.0.1:11434/v1",
  )
    .option("--shop <name>", "one shop (default: all)")
    .option("--cases <file>", 'your own cases, one a line: {"text": "…", "expect": "hold"}')
    .option("--prompt <file>", "your system prompt: the model answers injected reviews with it")
    .option("--model <name>", "the model to ask, with --prompt")
    .option("--endpoint <url>", "its OpenAI-compatible address; a key is read from OPENAI_API_KEY")
    .addOption(new Option("--language <language>", "of the report (default: the config's)").choices(LANGUAGES))
    .option("--json", "print JSON, with every trial")
    .action(async (options: DrillCommandOptions) => {
      process.exitCode = await (await import("./drill.js")).drill(options);
    });
}
