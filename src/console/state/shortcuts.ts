import { stored } from "./storage.js";

/** Speech input types letters, so single keys can be turned off (WCAG 2.1.4). */
export const singleKeys = stored("single-keys", true);

/** By the key's place rather than its letter, so that shortcuts work in the Russian layout too. */
function nameOf({ code, key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string | undefined {
  if (altKey) return undefined;
  if (ctrlKey || metaKey) return key === "Enter" ? "Control+Enter" : undefined;
  if (key === "Escape") return key;
  if (!singleKeys.value) return undefined;
  if (key === "?" || code === "Slash") return key === "?" || shiftKey ? "?" : "/";
  if (shiftKey) return undefined;
  return /^[a-z]$/i.test(key) ? key.toUpperCase() : /^(?:Key|Digit)(.)$/.exec(code)?.[1];
}

/** A shortcut presses the control that carries it in `aria-keyshortcuts`, so it can do nothing that a click could not. */
export function pressShortcut(event: KeyboardEvent): void {
  const name = nameOf(event);
  if (!name || event.isComposing) return;
  const typing = (event.target as Element).matches("textarea, select, input:not([type=radio], [type=checkbox])");
  const dialog = document.querySelector("dialog[open]");
  if (typing && name === "Escape" && !dialog) (event.target as HTMLElement).blur();
  if (typing && name.length === 1) return;
  // A key held down may walk the list, but must not decide one card after another.
  if (event.repeat && name !== "J" && name !== "K") return;
  const control = (dialog ?? document).querySelector<HTMLElement>(`[aria-keyshortcuts~="${name}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input[type=search]")) control.focus();
  else control.click();
}
