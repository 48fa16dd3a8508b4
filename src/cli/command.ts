import type { Command } from "commander";

/** A command that works on a config, with an example in its help. */
export function configCommand(parent: Command, usage: string, description: string, example: string): Command {
  return parent
    .command(usage)
    .description(description)
    .option("-c, --config <file>", "the config (default: replywall.yaml in this folder)")
    .addHelpText("after", `\nExample:\n  ${example}`);
}
