import type { JSX } from "preact";
import { type Session, start } from "../state/session.js";
import { Failure } from "../ui/notice.js";
import { t } from "../words/language.js";
import { Brand } from "./brand.js";
import { LanguageSwitch } from "./settings.js";

function titleOf(why: Extract<Session, { state: "out" }>["why"]): string {
  if (why === "link") return t("Ссылка уже использована или устарела", "This link has been used or has expired");
  return why === "ended"
    ? t("Сеанс завершён", "You have been signed out")
    : t("Войдите по ссылке", "Sign in with a link");
}

export function SignedOut({ session }: { session: Extract<Session, { state: "out" | "failed" }> }): JSX.Element {
  return (
    <main class="door">
      <div class="panel stack">
        <div class="row spread">
          <Brand />
          <LanguageSwitch />
        </div>
        {session.state === "failed" ? (
          <>
            <h1>{t("Консоль не открылась", "The console could not open")}</h1>
            <Failure error={session.error} retry={start} />
          </>
        ) : (
          <>
            <h1>{titleOf(session.why)}</h1>
            <p>
              {t(
                "Паролей здесь нет: ссылка для входа действует час и срабатывает один раз. Попросите новую у владельца магазина или возьмите у бота модерации.",
                "There are no passwords here: a sign-in link works once, within an hour. Ask the shop's owner for a new one, or get it from the moderation bot.",
              )}
            </p>
            <p class="muted">
              {t("Если сервис запускаете вы, выполните на сервере:", "If you run the service, do this on its server:")}
            </p>
            <code class="block">replywall people link {t("ИМЯ", "NAME")}</code>
          </>
        )}
      </div>
    </main>
  );
}
