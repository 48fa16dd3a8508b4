import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../../dist/lib/replywall.js", import.meta.url));

/** Starts a program that prints its loopback address, and resolves once it has. */
export async function spawnServer(command, args, options = {}) {
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
  const server = { child, pid: child.pid, output: "", log: "", exited: once(child, "exit").then(([code]) => code) };
  child.stderr.setEncoding("utf8").on("data", (chunk) => {
    server.log = (server.log + chunk).slice(-100_000);
  });
  server.url = await new Promise((resolve, reject) => {
    child.stdout.setEncoding("utf8").on("data", (chunk) => {
      server.output += chunk;
      const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(server.output) ?? [];
      if (url) resolve(url);
    });
    server.exited.then(() => reject(new Error(`It did not start: ${server.log}`)));
  });
  /** Resolves to the exit code. */
  server.stop = (signal = "SIGTERM") => {
    child.kill(signal);
    return server.exited;
  };
  return server;
}

/** The built service, in a process of its own. */
export const spawnService = (file, args = []) =>
  spawnServer(process.execPath, [CLI, "serve", "--config", file, ...args]);
