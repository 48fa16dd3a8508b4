// The command line: a stream of drafts, one whole process, and a large list. Usage: node test/bench/cli.js [drafts]
import { spawnSync } from "node:child_process";
import {
  appendFileSync,
  closeSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "csv-parse/sync";
import { loadFirewall } from "replywall";
import { median } from "./lib/measure.js";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const CHECK = [path("../../dist/lib/replywall.js"), "check", "--dictionaries", path("../fixtures/shop")];
const COUNT = Number(process.argv[2] ?? 1_000_000);
const scratch = mkdtempSync(join(tmpdir(), "replywall-bench-"));

const REPORT_MEMORY = `data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;
const PARSE_AND_PRINT = `
  let rest = "";
  process.stdin.setEncoding("utf8").on("data", (chunk) => {
    const lines = (rest + chunk).split("\\n");
    rest = lines.pop();
    process.stdout.write(lines.map((line) => JSON.stringify(JSON.parse(line)) + "\\n").join(""));
  });`;

function timed(args, file) {
  const input = file ? openSync(file) : "ignore";
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { stdio: [input, "ignore", "pipe"], encoding: "utf8" });
  const ms = performance.now() - start;
  if (file) closeSync(input);
  if (status !== 0 && status !== 1) throw new Error(stderr);
  return { ms, megabytes: Math.round(Number(stderr) / 1024) };
}

const casesIn = (file) => readFileSync(file, "utf8").trim().split("\n").map(JSON.parse);
const FIXTURE = casesIn(path("../fixtures/drafts.jsonl"));
const { REPLYWALL_REFERENCE } = process.env;
/** Honest drafts. The fixture's are written to look suspect, so nearly every one gives the detectors work. */
const SETS = {
  ...(REPLYWALL_REFERENCE && { real: casesIn(join(REPLYWALL_REFERENCE, "cases/real-replies.jsonl")) }),
  tricky: FIXTURE.filter(({ expect }) => expect === "pass"),
};

/** The honest drafts over and over, with a bad one in every fifty. */
function draftsFile(good, count) {
  const bad = FIXTURE.filter(({ expect }) => expect === "hold");
  const file = join(scratch, `${count}.jsonl`);
  for (let first = 0; first < count; first += 10_000) {
    const lines = Array.from({ length: Math.min(10_000, count - first) }, (_, index) => {
      const id = first + index;
      const { channel, format, text, source } = id % 50 === 0 ? bad[(id / 50) % bad.length] : good[id % good.length];
      return `${JSON.stringify({ id, channel, format, text, source })}\n`;
    });
    appendFileSync(file, lines.join(""));
  }
  return file;
}

function stream() {
  const runs = Object.keys(SETS).flatMap((name) => [COUNT / 10, COUNT].map((count) => ({ name, count })));
  for (const { name, count } of runs) {
    const file = draftsFile(SETS[name], count);
    const ours = timed(["--import", REPORT_MEMORY, ...CHECK, "--jsonl"], file);
    const baseline = timed(["--import", REPORT_MEMORY, "-e", PARSE_AND_PRINT], file);
    rmSync(file);
    console.log(
      `check --jsonl, ${count} ${name} drafts: ${Math.round(count / ours.ms)}k a second, ` +
        `${(baseline.ms / ours.ms).toFixed(2)} of the rate of parsing and printing; ` +
        `peak ${ours.megabytes} MB against ${baseline.megabytes} MB`,
    );
  }
}

function wholeProcess() {
  const commands = [
    ["-e", "0"],
    [...CHECK, "Спасибо за отзыв!"],
    [...CHECK, "Промокод SALE70, +7 916 555-01-99, sale.example.com"],
  ];
  const rounds = Array.from({ length: 9 }, () => commands.map((args) => timed(args).ms));
  const [bare, clean, held] = commands.map((_, index) => median(rounds.map((round) => round[index])));
  console.log(
    `check "text", whole process: ${(clean / bare).toFixed(1)}x node -e 0 (${Math.round(bare)} ms) for a clean draft, ` +
      `${(held / bare).toFixed(1)}x for a held one`,
  );
}

async function largeList() {
  const dictionaries = join(scratch, "lists");
  const rows = Array.from({ length: 100_000 }, (_, index) => {
    const code = `ДОМ${((index * 2654435761) % 2 ** 32).toString(36).toUpperCase()}`;
    return `${code};${5 + (index % 20)}%;${1 + (index % 28)}.12.2099;"партия ${index % 7}"\r\n`;
  });
  const csv = `Промокод;Скидка;Действует до;Примечание\r\n${rows.join("")}`;
  mkdirSync(dictionaries);
  writeFileSync(join(dictionaries, "promo-codes.csv"), csv);
  const start = performance.now();
  await loadFirewall({ dictionaries });
  const loaded = performance.now();
  parse(csv, { delimiter: ";" });
  const ratio = (loaded - start) / (performance.now() - loaded);
  console.log(
    `100,000 codes: loaded in ${Math.round(loaded - start)} ms, ${ratio.toFixed(1)}x the time of parsing the CSV alone`,
  );
}

try {
  stream();
  wholeProcess();
  await largeList();
} finally {
  rmSync(scratch, { recursive: true });
}
