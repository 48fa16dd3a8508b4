import { type Command, Option } from "commander";
import { CHANNELS, FORMATS, LANGUAGES, type Language } from "../check/types.js";
import { cliLanguage } from "../config/language.js";

export interface CommonOptions {
  dictionaries: string;
  timeZone?: string;
  language: Language;
  json?: boolean;
}

const NEEDS_QUOTES = {
  ru: 'Возьмите текст в кавычки: replywall check "Спасибо за отзыв!"',
  en: 'Put quotes round the text: replywall check "Thank you for the review!"',
};

function withCommonOptions(command: Command, examples: string): Command {
  return command
    .option("-d, --dictionaries <folder>", "the folder with the shop's lists", "dictionaries")
    .option("--time-zone <zone>", "the time zone of the lists' dates (default: Europe/Moscow)")
    .addOption(
      new Option("--language <language>", "the language of messages").choices(LANGUAGES).default(cliLanguage()),
    )
    .option("--json", "print JSON, for a script")
    .addHelpText("after", `\nExamples:\n${examples}`);
}

const formatOption = (): Option =>
  new Option("-f, --format <format>", "the text's markup").choices(FORMATS).default("plain");
const channelOption = (): Option =>
  new Option("-c, --channel <channel>", "where the text goes").choices(CHANNELS).default("wb");

export function addCheckCommands(program: Command): void {
  withCommonOptions(
    program
      .command("check")
      .summary("check a draft, or a stream of them")
      .description("Check a draft against the lists. Exits with 0 if all pass, 1 if any is held, 2 on an error.")
      .argument("[text]", "the draft; read from standard input if absent. With --jsonl, a file to read instead")
      .allowExcessArguments()
      .addOption(channelOption())
      .addOption(formatOption())
      .option("-s, --source <text>", "the buyer's words that the draft answers")
      .option("--jsonl", "read {id, channel, format, text, source} lines; write {id, action, findings} lines"),
    `  replywall check --channel wb "Промокод SALE70, звоните +7 916 555-01-99"
  replywall check --jsonl < drafts.jsonl > verdicts.jsonl`,
  ).action(async (text, options, command: Command) => {
    // Joining the words would check another text: the shell has acted on any `&`, `;` or `#` among them.
    if (command.args.length > 1) throw new Error(NEEDS_QUOTES[options.language as Language]);
    const channelGiven = command.getOptionValueSource("channel") !== "default";
    process.exitCode = await (await import("./check.js")).run(text, { ...options, channelGiven });
  });

  withCommonOptions(
    program
      .command("dictionaries")
      .summary("show what the lists hold")
      .description("Report what was loaded from each list, and what was skipped or has expired, and why.")
      .argument("[folder]", "the folder, instead of --dictionaries")
      .option("--entries", "also print every entry as it was understood"),
    "  replywall dictionaries ./dictionaries --entries",
  ).action(async (folder, options) => {
    process.exitCode = await (await import("./dictionaries.js")).run(folder, options);
  });

  withCommonOptions(
    program
      .command("trial")
      .summary("see what would have been held among past replies")
      .description("Check past replies and report what would have been held, and why. Nothing is sent or stored.")
      .argument("<file>", "the replies: .csv, .tsv, .txt, .xlsx or .jsonl")
      .addOption(channelOption())
      .addOption(formatOption())
      .option("--column <name>", "the heading, or JSON key, of the replies, if it is not recognised")
      .option("--held <file>", "write every held reply, with its reasons, to a CSV file")
      .option("--save <folder>", "write the contacts and codes found as lists to review, in a new folder"),
    `  replywall trial reviews.xlsx
  replywall trial reviews.xlsx --channel ozon --held held.csv --save found`,
  ).action(async (file, options, command: Command) => {
    const dictionariesGiven = command.getOptionValueSource("dictionaries") !== "default";
    process.exitCode = await (await import("./trial.js")).run(file, { ...options, dictionariesGiven });
  });
}
