import { LogOut, Smartphone } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { call, me, signOut } from "../state/session.js";
import { stored } from "../state/storage.js";
import { useAction } from "../state/use-action.js";
import { Button } from "../ui/button.js";
import { Dialog } from "../ui/dialog.js";
import { Switcher } from "../ui/fields.js";
import { Failure } from "../ui/notice.js";
import { SignInLink } from "../ui/sign-in-link.js";
import { chosenLanguage, language, t } from "../words/language.js";
import { roleName } from "../words/names.js";

export const theme = stored<"system" | "light" | "dark">("theme", "system");

export function LanguageSwitch(): JSX.Element {
  return (
    <Switcher
      label={t("Язык", "Language")}
      value={language.value}
      options={[
        ["ru", "Русский"],
        ["en", "English"],
      ]}
      onChange={(value) => {
        chosenLanguage.value = value;
      }}
    />
  );
}

/** `children` are the pages that a phone's tab bar has no room for. */
export function Settings({ onClose, children }: { onClose(): void; children: ComponentChildren }): JSX.Element {
  const { busy, error, run } = useAction();
  const [link, setLink] = useState<string>();
  return (
    <Dialog title={`${me().name} · ${roleName(me().role)}`} onClose={onClose}>
      <div class="stack">
        {children}
        <LanguageSwitch />
        <Switcher
          label={t("Тема", "Theme")}
          value={theme.value}
          options={[
            ["system", t("Как в системе", "System")],
            ["light", t("Светлая", "Light")],
            ["dark", t("Тёмная", "Dark")],
          ]}
          onChange={(value) => {
            theme.value = value;
          }}
        />
        {link && <SignInLink url={link} />}
        <Failure error={error} />
        <div class="row wrap spread">
          <Button
            icon={Smartphone}
            off={busy}
            onClick={() => run(async () => setLink((await call((api) => api.signInLink())).url))}
          >
            {t("Войти на другом устройстве", "Sign in on another device")}
          </Button>
          <Button icon={LogOut} off={busy} onClick={() => run(signOut)}>
            {t("Выйти", "Sign out")}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
