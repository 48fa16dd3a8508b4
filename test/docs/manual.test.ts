import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { loadConfig } from "../../src/config/load.js";
import { CLI, scratchFolder, testService } from "../support/service.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const READMES = ["README.md", "README.ru.md"];
const PAGES = readdirSync(join(ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const RUNNERS = { sh: ["bash", "-c"], js: [process.execPath, "--input-type=module", "-e"], python: ["python3", "-c"] };

const read = (page) => readFileSync(join(ROOT, page), "utf8");
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
const has = (program) => process.env.PATH.split(":").some((folder) => existsSync(join(folder, program)));

async function run(language, code, env = {}) {
  const [command, ...args] = RUNNERS[language];
  const options = { cwd: ROOT, env: { ...process.env, PYTHONUTF8: "1", NO_COLOR: "1", ...env } };
  return (await promisify(execFile)(command, [...args, code], options).catch((failed) => failed)).stdout;
}

async function runOnService(page, language, settings = {}, keyOptions = {}) {
  const service = await testService(settings);
  const env = { REPLYWALL_URL: service.url, REPLYWALL_KEY: await service.key("agent", keyOptions) };
  const output = await run(language, blocks(page, language)[0], env);
  return { output, statuses: (await service.moderator.drafts()).items.map(({ status }) => status) };
}

test.skipIf(!has("bash")).each(READMES)("%s shows the command's real output", async (page) => {
  const [command, ...shown] = blocks(page, "console")[0].split("\n");
  expect(await run("sh", command.replace("$ npx replywall", `"${process.execPath}" "${CLI}"`), { LC_ALL: "C" })).toBe(
    shown.join("\n"),
  );
});

test.each(READMES)("%s shows what its library example prints", async (page) => {
  const [code] = blocks(page, "js");
  expect((await run("js", code)).trim()).toBe(/\/\/ (.*)\n$/.exec(code)[1]);
});

test.skipIf(!has("curl"))("the curl recipe gets a draft held", async () => {
  expect(await runOnService("docs/recipes.md", "sh")).toEqual({
    output: expect.stringContaining("SALE70"),
    statuses: ["held"],
  });
});

test.skipIf(!has("python3"))("the Python recipe publishes a released draft", async () => {
  expect(await runOnService("docs/recipes.md", "python")).toEqual({
    output: "Спасибо за отзыв!\n",
    statuses: ["sent"],
  });
});

test("the client's recipe says why its draft is held", async () => {
  expect((await runOnService("docs/recipes.md", "js")).output).toMatch(/^held The phone/);
});

test("the n8n node's request is accepted", async () => {
  const service = await testService();
  const { method, url, jsonBody } = JSON.parse(blocks("docs/recipes.md", "json")[0]);
  const body = runInNewContext(jsonBody.slice(3, -2), {
    $json: { id: "r1", text: "Хорошо", reply: 'Спасибо за "пять"!' },
  });
  const response = await fetch(service.url + new URL(url).pathname, {
    method,
    body,
    headers: { authorization: `Bearer ${service.keys.agent}` },
  });
  expect(await response.json()).toMatchObject({ status: "released", source: "Хорошо" });
});

test("the gated tool runs under the page's scenario", async () => {
  const { scenarios } = parse(blocks("docs/actions.md", "yaml")[0]).shops.lumera;
  const result = await runOnService(
    "docs/actions.md",
    "js",
    { shops: { lumera: { scenarios } } },
    { scenario: "support" },
  );
  expect(result).toEqual({ output: "Refunded 500\n", statuses: ["sent"] });
});

test.each([...READMES, "docs/config.md", "docs/telegram.md", "docs/marketplaces.md"])(
  "the configs in %s load",
  async (page) => {
    const configs = blocks(page, "yaml").filter((code) => /^shops:/m.test(code));
    expect(configs).not.toEqual([]);
    for (const config of configs) {
      const file = join(scratchFolder(), "replywall.yaml");
      writeFileSync(file, config);
      const env = Object.fromEntries(
        [...config.matchAll(/\$\{(\w+)\}/g)].map(([, name]) => [
          name,
          name.endsWith("_ID") ? "1" : `1:${"a".repeat(35)}`,
        ]),
      );
      expect(Object.keys((await loadConfig(file, env)).shops)).not.toEqual([]);
    }
  },
);

test("every link leads to a page and heading that exist, and the READMEs list every page", () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\d -]/gu, "")
        .replaceAll(" ", "-"),
    );
  const broken = [...READMES, ...PAGES].flatMap((page) =>
    [
      ...read(page)
        .replace(/```.*?```|`.*?`/gs, "")
        .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    ]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
  for (const readme of READMES) expect(PAGES.filter((page) => !read(readme).includes(`(${page}`))).toEqual([]);
});
