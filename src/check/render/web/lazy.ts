import { createRequire } from "node:module";

/** A package loaded on first use: most drafts have no markup, and a parser takes longer to load than a check to run. */
export function lazy<Package, Value>(name: string, prepare: (loaded: Package) => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= prepare(createRequire(import.meta.url)(name));
    return value;
  };
}
