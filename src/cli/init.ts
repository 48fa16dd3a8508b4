import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cliLanguage } from "../config/language.js";
import { EMPTY_DICTIONARIES } from "../dictionaries/index.js";
import { PACKAGE_FOLDER } from "../version.js";

const WORDS = {
  ru: {
    wrote: "создан",
    kept: "уже есть, не изменён",
    next: "Дальше: впишите сайты, телефоны и промокоды магазина в файлы папки dictionaries и запустите",
  },
  en: {
    wrote: "written",
    kept: "exists, left as it is",
    next: "Next: put the shop's sites, phones and promo codes in the files in dictionaries, then run",
  },
} as const;

/** Never overwrites, and adds nothing to a dictionaries folder that exists: its lists may be .xlsx. */
export async function init(folder = "."): Promise<void> {
  const language = cliLanguage();
  const words = WORDS[language];
  const lists = existsSync(join(folder, "dictionaries")) ? [] : Object.entries(EMPTY_DICTIONARIES);
  const files = [
    ["replywall.yaml", readFileSync(join(PACKAGE_FOLDER, "templates", `replywall.${language}.yaml`), "utf8")],
    ["replywall.schema.json", readFileSync(join(PACKAGE_FOLDER, "dist", "config.schema.json"), "utf8")],
    ...lists.map(([name, content]) => [join("dictionaries", name), content] as const),
  ] as const;

  for (const [name, content] of files) {
    const path = join(folder, name);
    const exists = existsSync(path);
    mkdirSync(dirname(path), { recursive: true });
    if (!exists) writeFileSync(path, content, { flag: "wx" });
    console.log(`${path}: ${exists ? words.kept : words.wrote}`);
  }
  console.log(
    `\n${words.next}\n  replywall serve${folder === "." ? "" : ` --config ${join(folder, "replywall.yaml")}`}`,
  );
}
