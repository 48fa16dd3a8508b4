// Joins the compiled modules into the few files that ship. Node takes longer to find and open each of a few hundred
// small modules than to run them, and every `replywall check` would pay for that. Dependencies stay outside.
import { build } from "vite";

const input = {
  index: "dist/src/index.js",
  client: "dist/src/client/index.js",
  settings: "dist/src/config/settings.js",
  telegraf: "dist/src/adapters/telegraf.js",
  grammy: "dist/src/adapters/grammy.js",
  replywall: "dist/src/cli/main.js",
};

await build({
  configFile: false,
  logLevel: "warn",
  build: {
    ssr: true,
    outDir: "dist/lib",
    target: "node26",
    // V8 inlines a top-level `const`, but not a `var`.
    rolldownOptions: { input, output: { chunkFileNames: "parts/[name].js", topLevelVar: false } },
  },
});
