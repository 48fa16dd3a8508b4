import { useEffect, useState } from "preact/hooks";
import type { Draft, ModerationClient } from "../../client/index.js";

/** Makes a decision on the version that is on the screen. It throws what the service refuses with. */
export type Decide = (request: (client: ModerationClient) => Promise<Draft>) => Promise<void>;

/** Longer than the gap in a double tap, and shorter than anyone takes to read a reply. */
const SETTLING_MS = 500;

/** False for a moment after `what` changes, so that a tap meant for what was there before does nothing. */
export function useSettled(what: string): boolean {
  const [settled, setSettled] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setSettled(what), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [what]);
  return settled === what;
}
