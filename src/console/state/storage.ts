import { effect, type Signal, signal } from "@preact/signals";

/** A signal that outlives a reload. Where the browser refuses storage, it lasts as long as the page. */
export function stored<T>(name: string, initial: T): Signal<T> {
  const key = `replywall.${name}`;
  const read = (): T => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
    } catch {
      return initial;
    }
  };
  const value = signal(read());
  effect(() => {
    const json = JSON.stringify(value.value ?? null);
    try {
      localStorage.setItem(key, json);
    } catch {}
  });
  // Without this, a second tab would write its stale copy over the first one's.
  addEventListener("storage", (event) => {
    if (event.key === key) value.value = read();
  });
  return value;
}
