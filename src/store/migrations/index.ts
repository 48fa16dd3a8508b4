import type { Session } from "../session.js";
import { first } from "./001-first.js";
import { history } from "./002-history.js";

/** In order. A database's version is how many of them it has run. */
export const MIGRATIONS: readonly ((session: Session) => Promise<void>)[] = [first, history];
