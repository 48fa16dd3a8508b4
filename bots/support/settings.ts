import { dirname, resolve } from "node:path";
import { ConfigError, httpUrl, loadSettings, readText } from "replywall/settings";
import { z } from "zod";

const schema = z.strictObject({
  replywall: z.strictObject({ url: httpUrl.default("http://127.0.0.1:8080"), key: z.string().min(1) }),
  model: z.strictObject({ url: httpUrl, name: z.string().min(1), key: z.string().default("none") }),
  language: z.enum(["ru", "en"]).default("ru"),
  faq: z.string().default("faq.md"),
  /** Without it the bot has no tools. */
  orders: z.string().optional(),
  refunds: z.string().default("refunds.jsonl"),
});

/** The settings, with the FAQ's text in place of its path. */
export type Settings = z.output<typeof schema>;

async function readFaq(path: string): Promise<string> {
  const text = (await readText(path).catch(() => "")).trim();
  if (text !== "" && !text.includes("\0")) return text;
  throw new ConfigError({
    ru: `${path}: файла с ответами нет, он пуст или это не текст. Укажите его в настройке faq.`,
    en: `${path}: the FAQ is missing, empty or not text. Name its file in "faq".`,
  });
}

export async function readSettings(file: string): Promise<Settings> {
  const settings = await loadSettings(file, schema);
  const beside = (path: string): string => resolve(dirname(file), path);
  const { faq, orders, refunds } = settings;
  return { ...settings, faq: await readFaq(beside(faq)), orders: orders && beside(orders), refunds: beside(refunds) };
}
