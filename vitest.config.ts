import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

export default defineConfig({
  resolve: {
    // The bots import the package by name, as a user's program would.
    alias: [
      { find: /^replywall$/, replacement: source("index.ts") },
      { find: /^replywall\/client$/, replacement: source("client/index.ts") },
      { find: /^replywall\/settings$/, replacement: source("config/settings.ts") },
      { find: /^replywall\/(telegraf|grammy)$/, replacement: source("adapters/$1.ts") },
    ],
  },
  test: { include: ["test/**/*.test.ts"], testTimeout: 60_000, hookTimeout: 60_000 },
});
