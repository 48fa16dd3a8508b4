import {
  BookOpen,
  ChartColumn,
  CircleUser,
  Eye,
  FlaskConical,
  History,
  Inbox,
  Keyboard,
  type LucideIcon,
  Menu,
  Snowflake,
  TriangleAlert,
  Users,
  WifiOff,
} from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { MINUTE } from "../../time.js";
import { DictionariesPage } from "../dictionaries/page.js";
import { DashboardPage } from "../pages/dashboard.js";
import { HistoryPage } from "../pages/history.js";
import { PeoplePage } from "../pages/people.js";
import { TryPage } from "../pages/try.js";
import { QueuePage } from "../queue/page.js";
import { receipts } from "../state/receipts.js";
import { addressOf, route } from "../state/route.js";
import { connected, isOwner, me } from "../state/session.js";
import { LIVE_MS, useLoad } from "../state/use-load.js";
import { Button } from "../ui/button.js";
import { Notice } from "../ui/notice.js";
import { number } from "../words/format.js";
import { t } from "../words/language.js";
import { channelName } from "../words/names.js";
import { Brand } from "./brand.js";
import { FreezeDialog, scopeName } from "./freeze.js";
import { Help } from "./help.js";
import { Receipts } from "./receipts.js";
import { Settings } from "./settings.js";

interface Page {
  page: string;
  name: string;
  icon: LucideIcon;
  view: () => JSX.Element;
  keys?: string;
}

const pagesOf = (owner: boolean): Page[] => [
  { page: "queue", name: t("Очередь", "Queue"), icon: Inbox, view: QueuePage, keys: "Q" },
  { page: "history", name: t("История", "History"), icon: History, view: HistoryPage, keys: "H" },
  { page: "dashboard", name: t("Сводка", "Dashboard"), icon: ChartColumn, view: DashboardPage },
  { page: "dictionaries", name: t("Словари", "Dictionaries"), icon: BookOpen, view: DictionariesPage },
  { page: "try", name: t("Проверить текст", "Try a draft"), icon: FlaskConical, view: TryPage },
  ...(owner ? [{ page: "people", name: t("Люди", "People"), icon: Users, view: PeoplePage }] : []),
];

/** How many pages a phone's tab bar holds; the rest are under "More". */
const TABS = 4;

/** What is wrong with the set-up. It is asked for again, because a restart can change it under an open page. */
function SetupBanners(): JSX.Element {
  const { data } = useLoad(
    async (api) => {
      const { shops } = await api.me();
      const overviews = await Promise.all(shops.map(({ name }) => api.dictionaries(name)));
      return { shops, broken: overviews.find(({ problem }) => problem)?.shop };
    },
    connected.value,
    { everyMs: MINUTE },
  );
  const watched = (data ?? me()).shops
    .filter(({ watch }) => watch.length > 0)
    .map(({ name, watch }) => `${name}: ${watch.map(channelName).join(", ")}`);
  return (
    <>
      {watched.length > 0 && (
        <div class="loud">
          <Notice tone="warn" icon={Eye}>
            <strong>{t("Режим наблюдения", "Watch mode")}</strong> ({watched.join("; ")}).{" "}
            <span class="aside">{t("Ответы с замечаниями публикуются.", "Replies with findings are published.")}</span>
          </Notice>
        </div>
      )}
      {data?.broken && route.value.page !== "dictionaries" && (
        <Notice tone="bad" icon={TriangleAlert}>
          <a href={addressOf("dictionaries", { shop: data.broken })}>
            {t("Файлы словарей не загрузились", "The dictionary files could not be imported")}
          </a>
        </Notice>
      )}
    </>
  );
}

export function Shell(): JSX.Element {
  const [dialog, setDialog] = useState<"freeze" | "help" | "settings">();
  const pulse = useLoad((api) => Promise.all([api.queueSummary(), api.freezes()]), receipts.value.at(-1)?.key, {
    everyMs: LIVE_MS,
  });
  const [summary, { freezes } = { freezes: [] }] = pulse.data ?? [];
  const waiting = summary ? summary.held + summary.unknown : 0;
  const pages = pagesOf(isOwner());
  const current = pages.find(({ page }) => page === route.value.page) ?? (pages[0] as Page);
  const onClose = (): void => setDialog(undefined);

  useEffect(() => {
    document.title = `${waiting > 0 ? `(${waiting}) ` : ""}${current.name} · replywall`;
  }, [waiting, current.name]);

  const link = ({ page, name, icon: Icon, keys }: Page): JSX.Element => (
    <a
      key={page}
      href={addressOf(page)}
      aria-current={page === current.page && "page"}
      aria-keyshortcuts={keys}
      onClick={onClose}
    >
      <Icon aria-hidden="true" />
      <span>{name}</span>
      {page === "queue" && waiting > 0 && <span class="count">{number(waiting)}</span>}
    </a>
  );

  return (
    <div class="shell">
      <aside class="banners" aria-label={t("Состояние сервиса", "The service's state")}>
        <SetupBanners />
        {freezes.length > 0 && (
          <Notice
            tone="info"
            icon={Snowflake}
            action={isOwner() && <Button onClick={() => setDialog("freeze")}>{t("Возобновить", "Resume")}</Button>}
          >
            <strong>{t("Отправка остановлена", "Sending is frozen")}</strong> ({freezes.map(scopeName).join("; ")})
          </Notice>
        )}
      </aside>
      <header class="top">
        <Brand />
        <Button look="quiet" icon={Snowflake} keys="F" onClick={() => setDialog("freeze")}>
          {t("Остановить", "Freeze")}
        </Button>
      </header>
      <nav class="tabs" aria-label={t("Разделы", "Sections")}>
        {pages.slice(0, TABS).map(link)}
        <div class="rest">
          {pages.slice(TABS).map(link)}
          <span class="grow" />
          <Button look="quiet" icon={Keyboard} keys="?" onClick={() => setDialog("help")}>
            {t("Клавиши", "Shortcuts")}
          </Button>
          <Button look="quiet" icon={CircleUser} onClick={() => setDialog("settings")}>
            {me().name}
          </Button>
        </div>
        <button type="button" class="more" onClick={() => setDialog("settings")}>
          <Menu aria-hidden="true" />
          <span>{t("Ещё", "More")}</span>
        </button>
      </nav>
      <main>
        <current.view />
        <div class="floating">
          {!connected.value && (
            <Notice tone="warn" icon={WifiOff}>
              {t("Нет связи. Пробуем снова…", "No connection. Trying again…")}
            </Notice>
          )}
          <Receipts />
        </div>
      </main>
      {dialog === "freeze" && <FreezeDialog freezes={freezes} onChange={pulse.reload} onClose={onClose} />}
      {dialog === "help" && <Help onClose={onClose} />}
      {dialog === "settings" && (
        <Settings onClose={onClose}>
          <div class="menu">{pages.slice(TABS).map(link)}</div>
        </Settings>
      )}
    </div>
  );
}
