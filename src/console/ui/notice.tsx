import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { explain } from "../words/errors.js";
import { t } from "../words/language.js";
import { Button } from "./button.js";

export type Tone = "good" | "warn" | "bad" | "info" | "plain";

const ICONS: Readonly<Record<Tone, LucideIcon>> = {
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
  info: Info,
  plain: Info,
};

interface NoticeProps {
  tone: Tone;
  icon?: LucideIcon;
  children: ComponentChildren;
  action?: ComponentChildren;
}

export function Notice({ tone, icon: Icon = ICONS[tone], children, action }: NoticeProps): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon aria-hidden="true" />
      <div class="grow">{children}</div>
      {action}
    </div>
  );
}

/** Nothing unless there is an error. */
export function Failure({ error, retry }: { error: unknown; retry?: () => void }): JSX.Element | null {
  if (error === undefined) return null;
  return (
    <Notice tone="bad" action={retry && <Button onClick={retry}>{t("Повторить", "Try again")}</Button>}>
      <span class="lines">{explain(error)}</span>
    </Notice>
  );
}

/** What stands in for an answer that has not come. */
export function Pending({ error, reload }: { error: unknown; reload(): void }): JSX.Element {
  return (
    <div class="pending">
      {error === undefined ? (
        <p role="status">{t("Загрузка…", "Loading…")}</p>
      ) : (
        <Failure error={error} retry={reload} />
      )}
    </div>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children?: ComponentChildren;
}

export function Empty({ icon: Icon, title, children }: EmptyProps): JSX.Element {
  return (
    <div class="empty">
      <Icon aria-hidden="true" />
      <h2>{title}</h2>
      {children}
    </div>
  );
}
