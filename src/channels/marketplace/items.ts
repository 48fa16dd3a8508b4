import type { Item } from "./marketplace.js";

interface Words {
  text?: string | undefined;
  pros?: string | undefined;
  cons?: string | undefined;
  author?: string | undefined;
}

/** All that a buyer chose, the name included, under the labels that the marketplaces show. */
export function sourceOf({ text, pros, cons, author }: Words): string | undefined {
  const lines = [text, pros && `Достоинства: ${pros}`, cons && `Недостатки: ${cons}`, author && `Имя: ${author}`];
  return lines.filter(Boolean).join("\n") || undefined;
}

const MESSAGES_KEPT = 5;

/** A buyer's latest messages on one page of a chat's history. */
export function latestWords(
  messages: readonly { text: string | undefined; at: number | undefined }[],
  author?: string,
): Pick<Item, "source" | "writtenAt"> {
  const latest = messages.toSorted((a, b) => (a.at ?? 0) - (b.at ?? 0)).slice(-MESSAGES_KEPT);
  if (latest.length === 0) return {};
  const text = latest.flatMap(({ text }) => text ?? []).join("\n");
  return { source: sourceOf({ text, author }) ?? "", writtenAt: latest.at(-1)?.at };
}
