import { Check, Copy } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../words/language.js";
import { Button } from "./button.js";

export function SignInLink({ url }: { url: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  function copy(): void {
    // A page served over plain HTTP has no clipboard; the link is then left selected.
    input.current?.select();
    navigator.clipboard?.writeText(url).then(
      () => setCopied(url),
      () => {},
    );
  }
  return (
    <div class="field">
      <div class="row">
        <input ref={input} class="grow" readOnly value={url} aria-label={t("Ссылка для входа", "Sign-in link")} />
        <Button icon={copied === url ? Check : Copy} onClick={copy}>
          {copied === url ? t("Скопировано", "Copied") : t("Копировать", "Copy")}
        </Button>
      </div>
      <small>
        {t(
          "Действует час и срабатывает один раз. Кто откроет её первым, тот и войдёт.",
          "It works once, within an hour. Whoever opens it first is signed in.",
        )}
      </small>
    </div>
  );
}
