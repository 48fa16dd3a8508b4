// Joins the modules into the few files that ship. Node takes longer to find and open each of a few hundred small
// modules than to run them, and every `replywall check` would pay for that. Dependencies stay outside.
import { build } from "rolldown";

await build({
  input: {
    index: "src/index.ts",
    client: "src/client/index.ts",
    settings: "src/config/settings.ts",
    telegraf: "src/adapters/telegraf.ts",
    grammy: "src/adapters/grammy.ts",
    replywall: "src/cli/main.ts",
  },
  preserveEntrySignatures: "allow-extension",
  platform: "node",
  // Packages, but not a Windows drive.
  external: /^[@a-z](?!:)/i,
  // Most rules run too seldom for V8 to optimise them, and until it does, it looks up every named constant on each use.
  optimization: { inlineConst: { mode: "all", pass: 3 } },
  output: {
    dir: "dist/lib",
    cleanDir: true,
    chunkFileNames: "parts/[name].js",
    // V8 inlines a top-level `const`, but not a `var`.
    topLevelVar: false,
    // Nor does it inline what comes from another file. The client shares only the check's types and messages.
    codeSplitting: {
      includeDependenciesRecursively: false,
      groups: [{ name: "check", test: /[\\/]src[\\/]check[\\/](?!types|messages|snapshot|libraries)/ }],
    },
  },
});
