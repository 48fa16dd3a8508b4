import { signal } from "@preact/signals";

/** The address after `#`: `history?q=SALE70&draft=ID`. Nothing in it reaches a server's log. */
export interface Route {
  page: string;
  query: Readonly<Record<string, string | undefined>>;
}

function read(): Route {
  const [page = "", ...query] = location.hash.slice(1).split("?");
  return { page: page || "queue", query: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

export const route = signal(read());
addEventListener("hashchange", () => {
  route.value = read();
});

export function addressOf(page: string, query: Route["query"] = {}): string {
  const search = String(
    new URLSearchParams(Object.entries(query).filter((pair): pair is [string, string] => !!pair[1])),
  );
  return `#${page}${search && `?${search}`}`;
}

/** This page's address with some of its query changed. */
export const addressWith = (changes: Route["query"]): string =>
  addressOf(route.value.page, { ...route.value.query, ...changes });

/** Goes there without leaving a step for the Back button. */
export function replaceAddress(address: string): void {
  history.replaceState(null, "", address);
  route.value = read();
}

export const setQuery = (changes: Route["query"]): void => replaceAddress(addressWith(changes));
