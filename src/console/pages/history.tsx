import { Download, History as HistoryIcon, SearchX, SlidersHorizontal } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Draft, type History, type HistoryFilter, STATUS_NAMES, VERDICT_NAMES } from "../../client/index.js";
import { Split } from "../queue/split.js";
import { addressOf, route, setQuery } from "../state/route.js";
import { call, downloadUrl } from "../state/session.js";
import { useAction } from "../state/use-action.js";
import { TYPING_MS, useLoad } from "../state/use-load.js";
import { Button } from "../ui/button.js";
import { Input, type Options, Search } from "../ui/fields.js";
import { ChannelFilter, Filter, ReasonFilter, ShopFilter } from "../ui/filters.js";
import { Empty, Failure, Notice, Pending } from "../ui/notice.js";
import { language, t } from "../words/language.js";

const PAGE = 50;

const optionsOf = (names: typeof STATUS_NAMES | typeof VERDICT_NAMES): Options =>
  Object.entries(names).map(([value, name]) => [value, name[language.value]]);

export function HistoryPage(): JSX.Element {
  const { q, shop, channel, reason, status, verdict, person, from, to } = route.value.query as HistoryFilter;
  const narrowing = { shop, channel, reason, status, verdict, person, from, to };
  const filter = { q, ...narrowing };
  const narrowed = Object.values(narrowing).some(Boolean);
  const [unfolded, setUnfolded] = useState(narrowed);
  const first = useLoad((api) => api.history({ ...filter, limit: PAGE }), filter, {
    afterMs: q || person ? TYPING_MS : 0,
  });
  const [later, setLater] = useState<{ after?: History | undefined; pages: History[] }>({ pages: [] });
  const [decided, setDecided] = useState<Record<string, Draft>>({});
  const { busy, error, run } = useAction();

  const pages = first.data ? [first.data, ...(later.after === first.data ? later.pages : [])] : [];
  const rows = pages.flatMap(({ items }) =>
    items.map((draft) => {
      const mine = decided[draft.id];
      return { draft: mine && mine.updatedAt > draft.updatedAt ? mine : draft, size: 1 };
    }),
  );
  const after = pages.at(-1)?.next;
  const loadMore = (cursor: string): Promise<void> =>
    run(async () => {
      const page = await call((api) => api.history({ ...filter, limit: PAGE, after: cursor }));
      setLater({ after: first.data, pages: [...pages.slice(1), page] });
    });
  const set = (name: keyof HistoryFilter) => (value: string | undefined) => setQuery({ [name]: value });

  const head = (
    <>
      <div class="row spread">
        <h1>{t("История", "History")}</h1>
        <a
          class="button"
          download
          href={downloadUrl((api) => api.historyExportPath({ ...filter, language: language.value }))}
        >
          <Download aria-hidden="true" />
          {t("В Excel", "Export")}
        </a>
      </div>
      <div class="row">
        <Search
          label={t("Слова, телефон, код или номер", "Words, a phone, a code or an id")}
          value={q ?? ""}
          onChange={set("q")}
        />
        <Button
          icon={SlidersHorizontal}
          look={narrowed ? "primary" : undefined}
          label={t("Фильтры", "Filters")}
          onClick={() => setUnfolded(!unfolded)}
        />
      </div>
      {unfolded && (
        <div class="filters pairs">
          <ChannelFilter value={channel} onChange={set("channel")} />
          <ReasonFilter value={reason} onChange={set("reason")} />
          <Filter
            label={t("Состояние", "Status")}
            all={t("Все состояния", "Any status")}
            options={optionsOf(STATUS_NAMES)}
            value={status}
            onChange={set("status")}
          />
          <Filter
            label={t("Итог проверки", "Verdict")}
            all={t("Любой итог", "Any verdict")}
            options={optionsOf(VERDICT_NAMES)}
            value={verdict}
            onChange={set("verdict")}
          />
          <Input type="date" label={t("С", "From")} value={from ?? ""} onChange={set("from")} />
          <Input type="date" label={t("По", "To")} value={to ?? ""} onChange={set("to")} />
          <Input label={t("Чьё решение", "Decided by")} value={person ?? ""} maxLength={200} onChange={set("person")} />
          <ShopFilter value={shop} onChange={set("shop")} />
        </div>
      )}
      {first.data?.behind && (
        <Notice tone="info">
          {t(
            "Поиск ещё догоняет: самых свежих записей может не быть.",
            "The search is catching up: the newest drafts may be missing.",
          )}
        </Notice>
      )}
      {first.data && <Failure error={first.error ?? error} retry={first.reload} />}
    </>
  );

  const nothing =
    q || narrowed ? (
      <Empty icon={SearchX} title={t("Ничего не нашлось", "Nothing found")}>
        <p>
          {t("Поиск идёт по началам слов: попробуйте короче.", "Words match by their beginnings: try a shorter one.")}
        </p>
        <a href={addressOf("history")}>{t("Сбросить поиск", "Clear the search")}</a>
      </Empty>
    ) : (
      <Empty icon={HistoryIcon} title={t("Пока пусто", "Nothing yet")}>
        <p>
          {t("Здесь будет каждый черновик, и пропущенный, и задержанный.", "Every draft will be here, passed or held.")}
        </p>
      </Empty>
    );
  const more = after && (
    <div class="pending">
      <Button off={busy} onClick={() => loadMore(after)}>
        {t("Показать ещё", "Show more")}
      </Button>
    </div>
  );

  return (
    <Split
      dated
      head={head}
      rows={rows}
      foot={!first.data ? <Pending {...first} /> : rows.length === 0 ? nothing : more}
      idle={
        <Empty icon={HistoryIcon} title={t("Выберите черновик", "Choose a draft")}>
          <p>
            {t(
              "Здесь откроется весь его путь: что нашла проверка, кто решил и что ответила площадка.",
              "Its whole trail opens here: what the check found, who decided and what the platform answered.",
            )}
          </p>
        </Empty>
      }
      onDecided={async (id, draft) => draft && setDecided({ ...decided, [id]: draft })}
    />
  );
}
