import { createFirewall } from "./check/firewall.js";
import type { Firewall, Language } from "./check/types.js";
import { readDictionaries } from "./dictionaries/index.js";

export { KIND_NAMES, localize } from "./check/messages.js";
export {
  CHANNELS,
  type ChannelName,
  type CheckContext,
  type CheckInput,
  type Field,
  type Finding,
  type Firewall,
  FORMATS,
  type Format,
  InputError,
  KINDS,
  type Kind,
  type Language,
  type Localized,
  MAX_TEXT_LENGTH,
  type Span,
  type Verdict,
} from "./check/types.js";
export { DictionaryError } from "./dictionaries/index.js";
export { markAsData, maskSensitive, stripHidden } from "./untrusted/index.js";

export interface LoadOptions {
  /** The folder with the shop's lists. */
  dictionaries: string;
  /** The language of messages and errors; Russian unless set. */
  language?: Language | undefined;
  /** The IANA time zone of the lists' dates; Moscow unless set. */
  timeZone?: string | undefined;
  /** The shop's own credentials: held wherever they appear. */
  secrets?: readonly string[] | undefined;
  /** The clock, in epoch milliseconds. */
  now?: (() => number) | undefined;
}

/** Reads the lists once and returns a synchronous check. Rejects with `DictionaryError` if one cannot be read. */
export async function loadFirewall(options: LoadOptions): Promise<Firewall> {
  if (typeof options?.dictionaries !== "string") {
    throw new TypeError(
      'loadFirewall needs the folder with the lists: loadFirewall({ dictionaries: "./dictionaries" })',
    );
  }
  const { dictionaries, language, timeZone, secrets, now = Date.now } = options;
  const { snapshot } = await readDictionaries(dictionaries, { language, timeZone, now });
  return createFirewall(snapshot, { language, secrets, now });
}
