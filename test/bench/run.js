// npm run bench [name [arguments]]: runs one benchmark, or each in turn, in a process of its own.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";

const folder = fileURLToPath(new URL(".", import.meta.url));
const all = readdirSync(folder)
  .filter((file) => file.endsWith(".js") && file !== "run.js")
  .map((file) => file.slice(0, -3));
const [wanted, ...args] = process.argv.slice(2);
if (wanted !== undefined && !all.includes(wanted)) {
  console.error(`There is no benchmark "${wanted}". There are: ${all.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`);
for (const name of wanted === undefined ? all : [wanted]) {
  console.log(`\n== ${name}`);
  if (spawnSync(process.execPath, [`${folder}${name}.js`, ...args], { stdio: "inherit" }).status !== 0)
    process.exitCode = 1;
}
