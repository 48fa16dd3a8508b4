import { effect } from "@preact/signals";
import { type JSX, render } from "preact";
import { theme } from "./shell/settings.js";
import { Shell } from "./shell/shell.js";
import { SignedOut } from "./shell/signed-out.js";
import { session, start } from "./state/session.js";
import { pressShortcut } from "./state/shortcuts.js";
import { language } from "./words/language.js";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/shell.css";
import "./styles/list.css";
import "./styles/card.css";
import "./styles/pages.css";

function App(): JSX.Element | null {
  const now = session.value;
  if (now.state === "loading") return null;
  return now.state === "in" ? <Shell key={now.identity.name} /> : <SignedOut session={now} />;
}

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.dataset.theme = theme.value;
});
addEventListener("keydown", pressShortcut);
// A link pasted into an open tab changes only the fragment, and loads nothing.
addEventListener("hashchange", () => {
  if (location.hash.startsWith("#sign-in=")) void start();
});

void start();
render(<App />, document.getElementById("app") as HTMLElement);
