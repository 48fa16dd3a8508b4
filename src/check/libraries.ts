import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/** Most replies give these libraries nothing to do, and together they take longer to load than Node takes to start. */
export function onFirstUse<Library>(name: string): () => Library {
  let library: Library | undefined;
  return () => {
    library ??= require(name) as Library;
    return library;
  };
}

export const linkify = onFirstUse<typeof import("linkifyjs")>("linkifyjs");
export const libphonenumber = onFirstUse<typeof import("libphonenumber-js/max")>("libphonenumber-js/max");
export const tldts = onFirstUse<typeof import("tldts")>("tldts");
