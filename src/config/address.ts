import type { Config } from "./schema.js";

export function localUrl({ host, port }: Config["listen"]): string {
  if (host === "0.0.0.0" || host === "::") return `http://127.0.0.1:${port}`;
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
}

/** Where people reach the service, with no trailing slash. */
export const publicUrl = (config: Config, local: string): string => config.publicUrl?.replace(/\/$/, "") ?? local;
