import { DAY, HOUR, MINUTE } from "../time.js";

/** Clocks change only on the quarter hour, and asking `Intl` costs far more than a look-up. */
const QUARTER = 15 * MINUTE;
const zones = new Map<string, { format: Intl.DateTimeFormat; quarter: number; offset: number }>();

function offsetAt(time: number, timeZone: string): number {
  const zone = zones.get(timeZone) ?? {
    format: new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }),
    quarter: Number.NaN,
    offset: 0,
  };
  const quarter = Math.floor(time / QUARTER);
  if (zone.quarter !== quarter) {
    const [, sign = "+", hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(zone.format.format(time)) ?? [];
    zone.offset = (sign === "+" ? 1 : -1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
    zone.quarter = quarter;
    zones.set(timeZone, zone);
  }
  return zone.offset;
}

/** `2026-12-31 23:59:59` on that zone's clocks. */
export const localTime = (time: number, timeZone: string): string =>
  new Date(time + offsetAt(time, timeZone)).toISOString().slice(0, 19).replace("T", " ");

export const dayOf = (time: number, timeZone: string): string => localTime(time, timeZone).slice(0, 10);

export const addDays = (day: string, days: number): string =>
  new Date(Date.parse(day) + days * DAY).toISOString().slice(0, 10);

/** The first moment of the day that comes `later` days after this one. */
export function startOfDay(day: string, timeZone: string, later = 0): number {
  const midnight = Date.parse(day) + later * DAY;
  return midnight - offsetAt(midnight - offsetAt(midnight, timeZone), timeZone);
}
