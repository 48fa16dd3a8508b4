import { signal } from "@preact/signals";
import type { Draft } from "../../client/index.js";

/** Word of something just done: a sentence, or a draft whose delivery is then followed. */
export type News = { draft: Draft } | { tone: "good" | "warn"; text: string };
export type Receipt = News & { key: number };

export const receipts = signal<readonly Receipt[]>([]);

const MOST_FOLLOWED = 10;
let lastKey = 0;

export function announce(news: News): void {
  receipts.value = [...receipts.value, { ...news, key: ++lastKey }].slice(-MOST_FOLLOWED);
}

export function dismiss(key: number): void {
  receipts.value = receipts.value.filter((receipt) => receipt.key !== key);
}
