import { batch, computed, signal } from "@preact/signals";
import { ApiError, type Identity, ModerationClient } from "../../client/index.js";
import { defaultLanguage, language } from "../words/language.js";
import { forgetEdits } from "./edits.js";
import { replaceAddress } from "./route.js";

export type Session =
  | { state: "loading" }
  | { state: "in"; identity: Identity }
  | { state: "out"; why: "none" | "link" | "ended" }
  | { state: "failed"; error: unknown };

export const session = signal<Session>({ state: "loading" });

/** False from a call that got no answer until the next one that does. */
export const connected = signal(true);

/** The page lives at `console/` under the service, whatever path a proxy gives that. */
const SERVICE_URL = new URL("..", location.href).href;

const client = computed(() => {
  const csrfToken = session.value.state === "in" ? session.value.identity.csrfToken : undefined;
  return new ModerationClient({ url: SERVICE_URL, language: language.value, csrfToken });
});

/** Only for what is drawn while someone is signed in. */
export function me(): Identity {
  if (session.value.state !== "in") throw new TypeError("Nobody is signed in.");
  return session.value.identity;
}

export const isOwner = (): boolean => me().role === "owner";

/** The way to every API call, so that a lost connection or session is noticed wherever it happens. */
export async function call<T>(request: (client: ModerationClient) => Promise<T>): Promise<T> {
  try {
    const answer = await request(client.peek());
    connected.value = true;
    return answer;
  } catch (error) {
    connected.value = error instanceof ApiError && error.status < 502;
    if (error instanceof ApiError && session.peek().state === "in") {
      if (error.status === 401) session.value = { state: "out", why: "ended" };
      // Another tab has signed in, and the cookie is now that session's.
      if (error.code === "access.csrf") void start();
    }
    throw error;
  }
}

let linkToken: string | null = null;

/** Signs in with the link in the address bar, or else carries on the cookie's session. */
export async function start(): Promise<void> {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (fragment.has("sign-in")) {
    linkToken = fragment.get("sign-in");
    replaceAddress("#queue");
  }
  const token = linkToken;
  const unlessRefused = (error: unknown): undefined => {
    if (!(error instanceof ApiError) || (error.status !== 401 && error.status !== 400)) throw error;
  };
  try {
    // People open the same link twice; the session that it gave the first time still stands.
    const identity =
      (token ? await call((api) => api.signIn(token)).catch(unlessRefused) : undefined) ??
      (await call((api) => api.me()).catch(unlessRefused));
    linkToken = null;
    batch(() => {
      if (identity) defaultLanguage.value = identity.language;
      session.value = identity ? { state: "in", identity } : { state: "out", why: token ? "link" : "none" };
    });
  } catch (error) {
    session.value = { state: "failed", error };
  }
}

export async function signOut(): Promise<void> {
  await call((api) => api.signOut());
  forgetEdits();
  session.value = { state: "out", why: "none" };
}

/** A download's address, for a plain link: the browser sends the cookie and saves the file. */
export const downloadUrl = (path: (client: ModerationClient) => string): string =>
  new URL(`.${path(client.peek())}`, SERVICE_URL).href;
