import type { Attachment } from "../channels/channel.js";
import type { Rules } from "../channels/telegram/memory.js";
import type { Finding, Firewall } from "../check/types.js";
import type { JsonObject } from "../json.js";

/** Puts the bot behind a replywall service, which holds the real token and the moderators' queue. */
export interface ServiceOptions {
  /** The service's address, such as `http://127.0.0.1:8080`. */
  url: string;
  /** An agent's key. */
  key: string;
}

/** A call that was not sent. The bot was told that it succeeded, and the customer was told nothing. */
export interface Hold {
  method: string;
  /** Its files appear as `attach://NAME`. */
  payload: JsonObject;
  files: readonly Attachment[];
  chatId: string | undefined;
  findings: readonly Finding[];
  /** The customer's recent words. */
  source: string | undefined;
}

/** Checks in the bot's own process. This is weaker than the service, because the bot keeps its token. */
export interface LocalOptions extends Rules {
  firewall: Firewall;
  /** The bot does not wait for it. */
  onHold(hold: Hold): unknown;
  /** Gets what `onHold` throws, and the failure of an edit that was put off. By default, a process warning. */
  onError?: ((error: unknown) => void) | undefined;
  /** A streamed edit is judged after this pause; 2 unless set. */
  quietSeconds?: number | undefined;
}

export type GuardOptions = ServiceOptions | LocalOptions;

const guarded = new WeakSet<object>();

/** A mistake here must stop the bot from starting, not leave it unguarded. */
export function admit(bot: object, options: GuardOptions): void {
  const { url, key, firewall, onHold } = (options ?? {}) as Partial<ServiceOptions & LocalOptions>;
  const service = /^https?:\/\/./.test(url ?? "") && Boolean(key) && !firewall;
  const local = typeof firewall?.checkFields === "function" && typeof onHold === "function" && !url;
  if (!service && !local) {
    throw new TypeError(
      'guard() takes { url: "http://…", key }, or { firewall: await loadFirewall(…), onHold }. Is a variable unset?',
    );
  }
  if (guarded.has(bot)) throw new TypeError("This bot is already guarded.");
  guarded.add(bot);
}

export const isLocal = (options: GuardOptions): options is LocalOptions => Boolean((options as LocalOptions).firewall);

export const gatewayRoot = ({ url }: ServiceOptions): string => `${url.replace(/\/+$/, "")}/telegram`;
