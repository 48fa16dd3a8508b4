import type { Connection, Diagnosis } from "../channels/channel.js";
import type { Language } from "../check/types.js";
import { type Gate, shopOf, shopsOf } from "../gate/gate.js";
import { DAY } from "../time.js";
import { type ConfigOption, withGate } from "./with-gate.js";

export interface DoctorOptions extends ConfigOption {
  shop?: string;
  language?: Language;
  json?: boolean;
}

type Remark = Diagnosis["remarks"][number];

interface Report {
  shop: string;
  channel: string;
  works: boolean;
  expiresAt: string | null;
  remarks: { level: Remark["level"]; message: string }[];
}

const WARNING_DAYS = 14;
const MARKS = { ok: "✓", warning: "!", error: "✗" } as const;
const WORDS = {
  ru: {
    works: "работает",
    fails: "НЕ РАБОТАЕТ",
    none: "токенов нет, поэтому прошедшие проверку черновики публикует тот, кто их прислал.",
  },
  en: {
    works: "works",
    fails: "DOES NOT WORK",
    none: "no tokens, so drafts that pass are released for their caller to publish.",
  },
} as const;

function describeExpiry(expiresAt: number, now: number): Remark {
  const date = new Date(expiresAt).toISOString().slice(0, 10);
  const days = Math.floor((expiresAt - now) / DAY);
  if (days < 0) {
    const wording = {
      ru: `Срок действия истёк ${date}. Выпустите новый.`,
      en: `It expired on ${date}. Issue a new one.`,
    };
    return { level: "error", wording };
  }
  const wording = {
    ru: `Действует до ${date}; осталось дней: ${days}.`,
    en: `It expires on ${date}; days left: ${days}.`,
  };
  return { level: days < WARNING_DAYS ? "warning" : "ok", wording };
}

async function examine(
  gate: Gate,
  connection: Connection,
  language: Language,
): Promise<Omit<Report, "shop" | "channel">> {
  const { works, expiresAt, remarks } = await connection.diagnose();
  const expiry = expiresAt === undefined ? undefined : describeExpiry(expiresAt, gate.now());
  return {
    works: works && expiry?.level !== "error",
    expiresAt: expiresAt === undefined ? null : new Date(expiresAt).toISOString(),
    remarks: [...remarks, ...(expiry ? [expiry] : [])].map(({ level, wording }) => ({
      level,
      message: wording[language],
    })),
  };
}

function describe({ shop, channel, works, remarks }: Report, language: Language): string {
  // A remark can quote a platform, whose words must not steer the terminal.
  const lines = remarks.map(({ level, message }) => `  ${MARKS[level]} ${message.replace(/\p{Cc}/gu, " ")}`);
  return [`${shop}, ${channel}: ${WORDS[language][works ? "works" : "fails"]}`, ...lines].join("\n");
}

/** Makes only calls that change nothing. Returns the exit code. */
export function doctor(options: DoctorOptions): Promise<number> {
  return withGate(options, async (gate, actor) => {
    const language = options.language ?? gate.config.language;
    const shops = options.shop === undefined ? shopsOf(gate, actor) : [shopOf(gate, actor, options.shop)];
    const reports: Report[] = await Promise.all(
      shops.flatMap(({ name, connections }) =>
        [...connections].map(async ([channel, connection]) => ({
          shop: name,
          channel,
          ...(await examine(gate, connection, language)),
        })),
      ),
    );
    const bare = shops
      .filter(({ connections }) => connections.size === 0)
      .map(({ name }) => `${name}: ${WORDS[language].none}`);
    const text = [...reports.map((report) => describe(report, language)), ...bare].join("\n\n");
    console.log(options.json ? JSON.stringify(reports) : text);
    return reports.every(({ works }) => works) ? 0 : 1;
  });
}
