import { existsSync } from "node:fs";
import { type FileHandle, mkdir, open, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createFirewall } from "../check/firewall.js";
import { DICTIONARIES } from "../check/snapshot.js";
import { type ChannelName, type Firewall, type Format, InputError } from "../check/types.js";
import { CSV_START, csvLine } from "../dictionaries/csv-writer.js";
import { located } from "../dictionaries/error.js";
import { createSnapshot, dictionaryToCsv } from "../dictionaries/index.js";
import { loadFirewall } from "../index.js";
import type { CommonOptions } from "./check-commands.js";
import { checkRecord } from "./check-lines.js";
import { printableJson } from "./check-terminal.js";
import { readReplies } from "./trial-replies.js";
import { describeTrial, progressBar } from "./trial-report.js";
import { entriesFor, type Summary, Tally } from "./trial-tally.js";

export interface TrialOptions extends CommonOptions {
  /** Unless a folder was asked for, a seller with no lists yet gets a trial against empty ones. */
  dictionariesGiven?: boolean;
  channel: ChannelName;
  format: Format;
  column?: string;
  held?: string;
  save?: string;
}

const WORDS = {
  ru: {
    noLists: "Папки со словарями нет, поэтому задерживается любой контакт и промокод.",
    taken: "уже существует. Укажите другое имя, чтобы ничего не затереть.",
    nothing: "ни одного ответа не найдено.",
    heldColumns: ["Лист", "Строка", "Ответ", "Фрагменты", "Причины"],
  },
  en: {
    noLists: "There is no dictionaries folder, so every contact and code is held.",
    taken: "already exists. Choose another name, so that nothing is overwritten.",
    nothing: "no reply was found.",
    heldColumns: ["sheet", "row", "reply", "fragments", "reasons"],
  },
};

/** A trial is a report, so it exits with 0 however much would have been held. */
export async function run(file: string, options: TrialOptions): Promise<number> {
  const { language, save } = options;
  const words = WORDS[language];
  if (save && existsSync(save) && (await readdir(save)).length > 0) throw new Error(`${save} ${words.taken}`);
  if (options.held && existsSync(options.held)) throw new Error(`${options.held} ${words.taken}`);
  const hasLists = options.dictionariesGiven || existsSync(options.dictionaries);
  if (!hasLists) console.error(words.noLists);
  const firewall = hasLists
    ? await loadFirewall(options)
    : createFirewall(createSnapshot({}), { language, now: Date.now });

  const summary = await tallyFile(firewall, file, options);
  if (summary.checked === 0) throw new Error(`${file}: ${words.nothing} ${summary.errors[0]?.message ?? ""}`.trim());
  const saved = save ? await saveFound(summary, save) : [];
  console.log(options.json ? printableJson({ ...summary, saved }, 2) : describeTrial(summary, saved, language));
  return 0;
}

async function tallyFile(firewall: Firewall, file: string, options: TrialOptions): Promise<Summary> {
  const { channel, format, language } = options;
  const tally = new Tally();
  const showProgress = progressBar();
  let held: FileHandle | undefined;
  try {
    for await (const { row, sheet, record, progress } of readReplies(file, options.column)) {
      showProgress(progress);
      try {
        if (record instanceof InputError) throw record;
        if (record.text === "") {
          tally.counts.empty++;
          continue;
        }
        const { findings } = checkRecord(firewall, record, { channel, format });
        const text = record.text as string;
        tally.add(row, text, findings);
        if (!options.held || findings.length === 0) continue;
        if (!held) {
          held = await open(options.held, "wx");
          await held.write(CSV_START + csvLine(WORDS[language].heldColumns));
        }
        const column = (key: "text" | "message"): string => findings.map((finding) => finding[key]).join("\n");
        await held.write(csvLine([sheet, row, text, column("text"), column("message")]));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        tally.addError(row, error.message);
      }
    }
  } catch (error) {
    throw located(error, { file }, language);
  } finally {
    showProgress(1);
    await held?.close();
  }
  return tally.summary();
}

async function saveFound({ found }: Summary, folder: string): Promise<string[]> {
  await mkdir(folder, { recursive: true });
  const saved: string[] = [];
  for (const name of DICTIONARIES) {
    const entries = found.filter(({ dictionary }) => dictionary === name).flatMap(entriesFor);
    if (entries.length === 0) continue;
    const path = join(folder, `${name}.csv`);
    await writeFile(path, dictionaryToCsv(name, entries), { flag: "wx" });
    saved.push(path);
  }
  return saved;
}
