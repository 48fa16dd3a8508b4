import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

interface Props {
  children?: ComponentChildren;
  icon?: LucideIcon | undefined;
  /** The full name of a button that shows only its icon, or only a word. */
  label?: string;
  look?: "primary" | "danger" | "quiet" | undefined;
  /** As `aria-keyshortcuts` spells them; the first is shown. */
  keys?: string | undefined;
  /** It keeps the focus, unlike a disabled control, so the keyboard's place is not lost. */
  off?: boolean | undefined;
  submit?: boolean;
  onClick?: (() => unknown) | undefined;
}

const KEY_NAMES: Readonly<Record<string, string>> = {
  "Control+Enter": /Mac|iP/.test(navigator.userAgent) ? "⌘ ↵" : "Ctrl ↵",
  Escape: "Esc",
};

export function Key({ name }: { name: string }): JSX.Element {
  return <kbd>{KEY_NAMES[name] ?? name}</kbd>;
}

/** A shortcut shown beside its control, which tells a screen reader of it by `aria-keyshortcuts`. */
export function Hint({ keys }: { keys: string | undefined }): JSX.Element | null {
  const [first] = keys?.split(" ") ?? [];
  return first ? (
    <span class="hint" aria-hidden="true">
      <Key name={first} />
    </span>
  ) : null;
}

export function Button({ children, icon: Icon, label, look, keys, off, submit, onClick }: Props): JSX.Element {
  return (
    <button
      type={submit ? "submit" : "button"}
      class={`button ${look ?? ""} ${children ? "" : "square"}`}
      aria-label={label}
      title={label}
      aria-keyshortcuts={keys}
      aria-disabled={off || undefined}
      onClick={(event) => (off ? event.preventDefault() : onClick?.())}
    >
      {Icon && <Icon aria-hidden="true" />}
      {children && <span>{children}</span>}
      {!label && <Hint keys={keys} />}
    </button>
  );
}
