import { ArrowUp, CheckCheck, SearchX } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Draft, ModerationClient, QueueFilter, QueueItem, QueueSummary } from "../../client/index.js";
import { announce } from "../state/receipts.js";
import { addressOf, route, setQuery } from "../state/route.js";
import { call } from "../state/session.js";
import { LIVE_MS, useLoad } from "../state/use-load.js";
import { Button } from "../ui/button.js";
import { Switcher } from "../ui/fields.js";
import { ChannelFilter, ReasonFilter, ShopFilter } from "../ui/filters.js";
import { Empty, Pending } from "../ui/notice.js";
import { number } from "../words/format.js";
import { language, t } from "../words/language.js";
import { following, hold, type Row } from "./rows.js";
import { isWide, Split } from "./split.js";

const PAGE = 50;
const MOST_ROWS = 1_000;

interface Listing {
  /** The filters that it answers; `name` adds its length and language. */
  view: string;
  name: string;
  items: readonly QueueItem[];
  more: boolean;
  summary?: QueueSummary;
}

export function QueuePage(): JSX.Element {
  const { shop, channel, reason } = route.value.query as QueueFilter;
  const { draft: openId, show } = route.value.query;
  const filter = { shop, channel, reason };
  const view = JSON.stringify([filter, show]);
  const [limit, setLimit] = useState(PAGE);
  const name = JSON.stringify([view, limit, language.value]);
  const latest = useRef<Listing | undefined>(undefined);
  const shown = useRef<{ view: string; rows: readonly Row[] }>({ view, rows: [] });
  const [, redraw] = useState(0);

  async function fetchListing(api: ModerationClient): Promise<Listing> {
    if (show === "refused") {
      const { items, next } = await api.drafts({ ...filter, status: "refused", limit });
      return { view, name, items: items.map((draft) => ({ draft, size: 1 })), more: next !== null };
    }
    const known = latest.current;
    if (known?.name === name && (await api.queueSummary(filter)).revision === known.summary?.revision) return known;
    const { items, next, summary } = await api.queue({ ...filter, limit });
    return { view, name, items, more: next !== null, summary };
  }
  const load = useLoad(fetchListing, name, { everyMs: LIVE_MS });
  const loaded = useRef<Listing | undefined>(undefined);
  if (load.data !== loaded.current) latest.current = loaded.current = load.data;

  const listing = latest.current;
  if (shown.current.view !== view) shown.current = { view, rows: [] };
  const ready = listing?.view === view;
  const { rows, waiting } = hold(shown.current.rows, ready ? listing.items : []);
  shown.current.rows = rows;

  function rearrange(to: Listing | undefined): void {
    latest.current = to;
    shown.current.rows = [];
    redraw((round) => round + 1);
  }

  async function onDecided(id: string, draft?: Draft): Promise<void> {
    // A reopened draft is held again so that it can be edited, here and now.
    if (draft?.status === "held" && !draft.approvals?.length) return;
    if (draft) announce({ draft });
    const before = shown.current.rows;
    const fresh = await call(fetchListing).catch(() => undefined);
    // The person may have moved on while that was on its way.
    if (route.value.page !== "queue" || route.value.query.draft !== id) return;
    if (fresh) rearrange(fresh);
    load.reload();
    setQuery({ draft: following(before, fresh?.items ?? [], id)?.draft.id });
  }

  const first = rows.find(({ gone }) => !gone)?.draft.id;
  const wide = isWide.value;
  useLayoutEffect(() => {
    if (wide && first && !openId) setQuery({ draft: first });
  }, [wide, first, openId]);

  const narrow = (changes: Record<string, string | undefined>): void => setQuery({ ...changes, draft: undefined });
  const head = (
    <>
      <div class="row spread">
        <h1>{t("Очередь", "Queue")}</h1>
        <Switcher
          label={t("Что показывать", "What to show")}
          value={show ?? ""}
          options={[
            ["", t("Ждут", "Waiting")],
            ["refused", t("Не приняты", "Refused")],
          ]}
          onChange={(value) => narrow({ show: value })}
        />
      </div>
      <div class="filters">
        <ShopFilter counts={listing?.summary?.shops} value={shop} onChange={(value) => narrow({ shop: value })} />
        <ChannelFilter
          counts={listing?.summary?.channels}
          value={channel}
          onChange={(value) => narrow({ channel: value })}
        />
        <ReasonFilter
          counts={listing?.summary?.reasons}
          value={reason}
          onChange={(value) => narrow({ reason: value })}
        />
      </div>
      {waiting.length > 0 && (
        <div class="arrivals" role="status">
          <Button look="primary" icon={ArrowUp} keys="N" onClick={() => rearrange(listing)}>
            {t("Новых", "New")}: {number(waiting.length)}
          </Button>
        </div>
      )}
    </>
  );

  const empty = ready && !first && <Nothing filtered={!!(shop ?? channel ?? reason)} refused={show === "refused"} />;
  const more = listing?.more && limit < MOST_ROWS && (
    <div class="pending">
      <Button onClick={() => setLimit(Math.min(MOST_ROWS, limit * 2))}>{t("Показать ещё", "Show more")}</Button>
    </div>
  );
  const foot = ready ? more || (!wide && empty) : <Pending {...load} />;
  return <Split head={head} rows={rows} foot={foot} idle={wide && empty} onDecided={onDecided} />;
}

function Nothing({ filtered, refused }: { filtered: boolean; refused: boolean }): JSX.Element {
  if (filtered) {
    return (
      <Empty icon={SearchX} title={t("С такими фильтрами ничего нет", "Nothing matches these filters")}>
        <a href={addressOf("queue", { show: refused ? "refused" : undefined })}>
          {t("Сбросить фильтры", "Clear the filters")}
        </a>
      </Empty>
    );
  }
  return refused ? (
    <Empty icon={CheckCheck} title={t("Отказов нет", "Nothing was refused")}>
      <p>
        {t(
          "Если площадка не примет ответ, он появится здесь, и его можно будет исправить.",
          "A reply that a platform will not take appears here, ready to be edited.",
        )}
      </p>
    </Empty>
  ) : (
    <Empty icon={CheckCheck} title={t("Очередь пуста", "The queue is clear")}>
      <p>{t("Задержанные черновики появятся здесь сами.", "Held drafts appear here by themselves.")}</p>
      <a href={addressOf("try")}>{t("Проверить свой текст", "Try a draft of your own")}</a>
    </Empty>
  );
}
