import { HOUR } from "./time.js";

export const DEFAULT_TIME_ZONE = "Europe/Moscow";
/** Moscow has kept one offset since then, which saves loading the time zone data at every start. */
const MOSCOW_FIXED_SINCE = Date.UTC(2014, 9, 27);

/** How far a zone's clocks are ahead of UTC at a moment, in milliseconds. */
export function offsetAt(moment: number, timeZone: string): number {
  if (timeZone === DEFAULT_TIME_ZONE && moment > MOSCOW_FIXED_SINCE) return 3 * HOUR;
  return (
    Temporal.Instant.fromEpochMilliseconds(Math.floor(moment)).toZonedDateTimeISO(timeZone).offsetNanoseconds / 1e6
  );
}

/** The moment at which a zone's clocks show a time that is counted like UTC. */
export const momentOf = (clock: number, timeZone: string): number =>
  clock - offsetAt(clock - offsetAt(clock, timeZone), timeZone);

export function isTimeZone(name: string): boolean {
  if (name === DEFAULT_TIME_ZONE) return true;
  try {
    return Boolean(new Temporal.ZonedDateTime(0n, name));
  } catch {
    return false;
  }
}
