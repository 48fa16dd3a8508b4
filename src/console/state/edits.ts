import { DAY } from "../../time.js";
import { stored } from "./storage.js";

/** New texts by field name. */
export type Texts = Readonly<Record<string, string>>;

/** A draft that someone else decides is never opened here again, so its edit has to lapse. */
const KEPT_MS = 3 * DAY;

const edits = stored<Record<string, { texts: Texts; at: number }>>("edits", {});

export const editOf = (draftId: string): Texts | undefined => edits.value[draftId]?.texts;

export function saveEdit(draftId: string, texts: Texts | undefined): void {
  const now = Date.now();
  const others = Object.entries(edits.peek()).filter(([id, { at }]) => id !== draftId && now - at < KEPT_MS);
  edits.value = { ...Object.fromEntries(others), ...(texts && { [draftId]: { texts, at: now } }) };
}

export function forgetEdits(): void {
  edits.value = {};
}
