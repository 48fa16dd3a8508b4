import { ConfigError, userLanguage } from "replywall/settings";

/** Says why a bot cannot run, in the language of its settings where that is known, and makes it exit with 2. */
export function complain(error: unknown, settingsFile: string): void {
  if (error instanceof ConfigError) console.error(error.wording[userLanguage(settingsFile)]);
  else console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
