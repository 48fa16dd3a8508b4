import { createRequire } from "node:module";
import { dirname } from "node:path";

const require = createRequire(import.meta.url);

export const VERSION: string = require("replywall/package.json").version;

/** Where the package is installed: the sample shop and the built console are under it. */
export const PACKAGE_FOLDER: string = dirname(require.resolve("replywall/package.json"));
