import { DAY } from "../time.js";
import { momentOf, offsetAt } from "../time-zone.js";

/** `2026-12-31 23:59:59` on that zone's clocks. */
export const localTime = (time: number, timeZone: string): string =>
  new Date(time + offsetAt(time, timeZone)).toISOString().slice(0, 19).replace("T", " ");

export const dayOf = (time: number, timeZone: string): string => localTime(time, timeZone).slice(0, 10);

export const addDays = (day: string, days: number): string =>
  new Date(Date.parse(day) + days * DAY).toISOString().slice(0, 10);

/** The first moment of the day that comes `later` days after this one. */
export const startOfDay = (day: string, timeZone: string, later = 0): number =>
  momentOf(Date.parse(day) + later * DAY, timeZone);
