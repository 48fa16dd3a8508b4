import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { testGateway } from "../server/gateways/telegram/gateway.js";
import { PYTHON, pythonHas, until } from "./doors.js";

const root = new URL("../../", import.meta.url);
const recipes = [...readFileSync(new URL("docs/telegram.md", root), "utf8").matchAll(/```(js|python)\n(.*?)```/gs)];

test("the page has the programs that it says are run", () => expect(recipes).toHaveLength(4));

for (const [index, [, language, code]] of recipes.entries()) {
  const missing = language === "python" && !pythonHas("telegram.request");
  const why = missing ? " (skipped: REPLYWALL_PYTHON names no Python with python-telegram-bot 20 or later)" : "";

  test.skipIf(missing)(`program ${index + 1} echoes a clean message and not an unlisted link${why}`, async () => {
    const { telegram, service } = await testGateway();
    const own = code.includes("TELEGRAM_TOKEN")
      ? { TELEGRAM_TOKEN: telegram.token, TELEGRAM_API: telegram.url }
      : { REPLYWALL_URL: service.url, REPLYWALL_KEY: service.keys.agent };
    const [command, ...args] = language === "js" ? [process.execPath, "--input-type=module", "-e"] : [PYTHON, "-c"];
    const child = spawn(command, [...args, code], {
      cwd: fileURLToPath(root),
      env: { ...process.env, ...own },
      stdio: ["ignore", "ignore", "inherit"],
    });
    onTestFinished(() => void child.kill("SIGKILL"));

    telegram.say(5, "Смотрите evil-shop.org");
    telegram.say(5, "Здравствуйте!");
    await until(() => expect([telegram.texts(5), telegram.pending()]).toEqual([["Здравствуйте!"], 0]));
  });
}
