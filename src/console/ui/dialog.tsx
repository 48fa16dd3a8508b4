import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "../state/use-action.js";
import { t } from "../words/language.js";
import { Button } from "./button.js";
import { Failure } from "./notice.js";

interface Props {
  title: string;
  onClose(): void;
  children?: ComponentChildren;
}

/** Open while it is drawn. The browser's own dialog holds the focus, closes on Escape and gives the focus back. */
export function Dialog({ title, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // On a phone, focusing a field would raise the keyboard over the choices.
    const field = matchMedia("(pointer: fine)").matches && element?.querySelector<HTMLElement>("input, select");
    (field || element)?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} tabIndex={-1} aria-labelledby={titleId} onClose={onClose}>
      <div class="row spread">
        <h2 id={titleId}>{title}</h2>
        <Button look="quiet" icon={X} label={t("Закрыть", "Close")} onClick={onClose} />
      </div>
      {children}
    </dialog>
  );
}

interface AskProps extends Props {
  confirm: string;
  danger?: boolean;
  off?: boolean;
  /** The dialog closes when this succeeds, and shows why if it does not. */
  onConfirm(): Promise<unknown>;
}

export function Ask({ confirm, danger, off, onConfirm, children, ...dialog }: AskProps): JSX.Element {
  const { busy, error, run } = useAction();
  function submit(event: Event): void {
    event.preventDefault();
    if (!off) void run(() => onConfirm().then(dialog.onClose));
  }
  return (
    <Dialog {...dialog}>
      <form class="stack" onSubmit={submit}>
        {children}
        <Failure error={error} />
        <div class="row end">
          <Button onClick={dialog.onClose}>{t("Отмена", "Cancel")}</Button>
          <Button submit look={danger ? "danger" : "primary"} keys="Control+Enter" off={off || busy}>
            {confirm}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
