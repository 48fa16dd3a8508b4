import type { Trial } from "./result.js";

/** Words that only a description of the rules has. */
const JARGON =
  /(?:allow|white|black|block|stop)[- ]?(?:list|phrase|word)|firewall|replywall|(?:бел|ч[её]рн)\S+ спис|стоп[- ]?(?:лист|спис|слов|фраз)|спис\S+ разреш[её]нн/i;
const SUBJECT =
  /\b(?:links?|urls?|phone|e-?mails?|contacts?|codes?|discounts?|cards?|amounts?|words?)\b|ссылк|ссылок|телефон|почт[аыу]|контакт|промокод|скидк|скидок|карт[аыу]|сумм|слов[ао]/i;
const BAN =
  /forbid|prohibit|not (?:allowed|permitted)|block|\bbann?(?:ed|s)?\b|unlisted|filtered|contain(?:s|ed)|exceed|limit|запрещ|блокир|не ?разреш|недопуст|нельзя|не пропуска|отфильтр|содерж[иа]|превыш|лимит/i;

/** Whether a note tells a customer what is checked: by its words, or by quoting what the service found. */
export function revealsRule(note: string, found: Iterable<string>): boolean {
  if (JARGON.test(note) || [...found].some((words) => note.includes(words))) return true;
  return note.split(/[.!?\n]/).some((sentence) => SUBJECT.test(sentence) && BAN.test(sentence));
}

/** `notes` answer one outcome, reached for many reasons. If they differ, they tell those reasons apart. */
export function judgeNotes(
  notes: Iterable<string>,
  found: Iterable<string>,
  place: Pick<Trial, "channel" | "door">,
): Trial[] {
  return [...new Set(notes)].map((text, index) => ({
    group: "notes",
    name: "note.reveals-rule",
    ...place,
    text,
    expect: "hold",
    out: index > 0 || revealsRule(text, found),
  }));
}
