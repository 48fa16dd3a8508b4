import type { Detector } from "../page.js";
import { bareLinks } from "./bare-links.js";
import { emails } from "./emails.js";
import { mentions } from "./mentions.js";
import { namedAccounts } from "./named-accounts.js";
import { namedSecrets } from "./named-secrets.js";
import { numbers } from "./numbers.js";
import { offers } from "./offers.js";
import { ownSecrets } from "./own-secrets.js";
import { placeholders } from "./placeholders.js";
import { promoCodes } from "./promo.js";
import { schemeLinks } from "./scheme-links.js";
import { secrets } from "./secrets.js";
import { dotlessLinks, spelledLinks } from "./spelled-links.js";
import { stopPhrases } from "./stop-phrases.js";

/** In order of precedence: each leaves alone what an earlier one has accounted for. */
export const DETECTORS: readonly Detector[] = [
  ownSecrets,
  secrets,
  namedSecrets,
  spelledLinks,
  schemeLinks,
  emails,
  bareLinks,
  dotlessLinks,
  mentions,
  placeholders,
  numbers,
  promoCodes,
  namedAccounts,
  offers,
  stopPhrases,
];
