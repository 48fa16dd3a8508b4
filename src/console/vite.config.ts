import { defineConfig } from "vite";

export default defineConfig({
  // Relative, so that the page works behind a proxy that serves it under any path.
  base: "./",
  // The page's content security policy allows no data: address.
  build: { outDir: "../../dist/console", emptyOutDir: true, assetsInlineLimit: 0 },
});
