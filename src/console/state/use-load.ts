import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError, type ModerationClient } from "../../client/index.js";
import { SECOND } from "../../time.js";
import { language } from "../words/language.js";
import { call } from "./session.js";

export const LIVE_MS = 3 * SECOND;
export const TYPING_MS = 200;

export interface Loaded<T> {
  /** The latest answer, which stays while the next is on its way. */
  data: T | undefined;
  /** Whether `data` answers the present `key`. */
  current: boolean;
  error: unknown;
  reload(): void;
}

interface Options {
  /** Ask again this often while the page is in view. */
  everyMs?: number | undefined;
  /** Wait for a pause in typing. */
  afterMs?: number | undefined;
}

/** Loads whenever `key` or the language changes, and goes on trying while the service cannot be reached. */
export function useLoad<T>(
  request: (client: ModerationClient) => Promise<T>,
  key: unknown,
  { everyMs, afterMs = 0 }: Options = {},
): Loaded<T> {
  const name = JSON.stringify([key, language.value]);
  const [round, setRound] = useState(0);
  const [state, setState] = useState<{ data?: T; name?: string; error?: unknown; failed?: string }>({});
  const latest = useRef(request);
  latest.current = request;

  // Before the browser paints, so that the request is under way while it does.
  useLayoutEffect(() => {
    let wanted = true;
    let timer: number | undefined;
    async function load(): Promise<void> {
      let waitMs = everyMs;
      try {
        const data = await call(latest.current);
        if (wanted) setState({ data, name });
      } catch (error) {
        if (wanted) setState((old) => ({ ...old, error, failed: name }));
        if (!(error instanceof ApiError) || error.status >= 500) waitMs ??= LIVE_MS;
        else if (error.retryAfterMs) waitMs = error.retryAfterMs;
      }
      if (wanted && waitMs) timer = window.setTimeout(whenVisible, waitMs);
    }
    function whenVisible(): void {
      if (!wanted) return;
      if (document.hidden) document.addEventListener("visibilitychange", whenVisible, { once: true });
      else void load();
    }
    if (afterMs) timer = window.setTimeout(load, afterMs);
    else void load();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [name, round, everyMs, afterMs]);

  return {
    data: state.data,
    current: state.name === name,
    error: state.failed === name ? state.error : undefined,
    reload: () => setRound((old) => old + 1),
  };
}
