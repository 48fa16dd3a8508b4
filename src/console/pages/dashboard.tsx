import { ChartColumn } from "lucide-preact";
import type { JSX } from "preact";
import type { Dashboard, QueueFilter } from "../../client/index.js";
import { MINUTE } from "../../time.js";
import { addressOf, route, setQuery } from "../state/route.js";
import { useLoad } from "../state/use-load.js";
import { Switcher } from "../ui/fields.js";
import { ChannelFilter, ShopFilter } from "../ui/filters.js";
import { Empty, Failure, Notice, Pending } from "../ui/notice.js";
import { counted, date, duration, number, percent } from "../words/format.js";
import { t } from "../words/language.js";
import { kindName } from "../words/names.js";

const PERIODS = [7, 30, 90];
const SERIES = ["passed", "watched", "held"] as const;

const seriesName = (series: (typeof SERIES)[number]): string =>
  ({
    passed: t("Пропущено", "Passed"),
    held: t("Задержано", "Held"),
    watched: t("Было бы задержано", "Would have been held"),
  })[series];

const dayName = (day: string): string => date(day, { day: "numeric", month: "short", timeZone: "UTC" });
const sum = ({ passed, held, watched }: Dashboard["totals"]): number => passed + held + watched;
const share = (part: number, whole: number): string => `${(100 * part) / Math.max(whole, 1)}%`;

function Figure({ name, value, children }: { name: string; value: string; children: string }): JSX.Element {
  return (
    <div class="panel figure">
      <dt>{name}</dt>
      <dd>
        <strong>{value}</strong>
        <small>{children}</small>
      </dd>
    </div>
  );
}

function Days({ days, totals }: Dashboard): JSX.Element {
  const most = Math.max(...days.map(sum));
  const series = SERIES.filter((one) => one !== "watched" || totals.watched > 0);
  const ticks = [days[0], days[days.length >> 1], days.at(-1)];
  return (
    <section class="panel stack tight">
      <div class="row wrap spread">
        <h2>{t("По дням", "By day")}</h2>
        <p class="facts">
          {series.map((one) => (
            <span key={one} class={`legend ${one}`}>
              {seriesName(one)}
            </span>
          ))}
        </p>
      </div>
      <small aria-hidden="true">{number(most)}</small>
      <ol class="chart">
        {days.map((day) => {
          const words = `${dayName(day.day)}. ${series.map((one) => `${seriesName(one)}: ${number(day[one])}`).join(". ")}`;
          return (
            <li key={day.day} title={words}>
              <span class="offscreen">{words}</span>
              {series.map(
                (one) => day[one] > 0 && <span key={one} class={one} style={{ height: share(day[one], most) }} />,
              )}
            </li>
          );
        })}
      </ol>
      <div class="row spread" aria-hidden="true">
        {ticks.map((day) => day && <small key={day.day}>{dayName(day.day)}</small>)}
      </div>
    </section>
  );
}

interface Bar {
  name: string;
  count: number;
  note?: string;
  address?: string;
}

function Bars({ title, bars }: { title: string; bars: readonly Bar[] }): JSX.Element {
  const most = Math.max(...bars.map(({ count }) => count));
  return (
    <section class="panel stack tight">
      <h2>{title}</h2>
      {bars.length === 0 && (
        <p class="muted">{t("За это время ничего не задержано.", "Nothing was held in this time.")}</p>
      )}
      <ul class="bars">
        {bars.map(({ name, count, note, address }) => (
          <li key={name}>
            <div class="row">
              {address ? <a href={address}>{name}</a> : <span>{name}</span>}
              <small class="grow">{note}</small>
              <strong>{number(count)}</strong>
            </div>
            <span class="bar" style={{ width: share(count, most) }} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Figures({ data, scope }: { data: Dashboard; scope: QueueFilter }): JSX.Element {
  const { totals, decisions, falseHoldRate, timeToDecision, reasons, days } = data;
  const all = sum(totals);
  const none = t("решений ещё не было", "no decisions yet");
  const unchanged = t("одобрено без правки", "approved unchanged");
  return (
    <>
      <dl class="figures">
        <Figure name={t("Проверено", "Checked")} value={number(all)}>
          {t(`пропущено: ${number(totals.passed)}`, `${number(totals.passed)} passed`)}
        </Figure>
        <Figure name={t("Задержано", "Held")} value={number(totals.held)}>
          {t(`${percent(totals.held / all)} от всех`, `${percent(totals.held / all)} of all`)}
        </Figure>
        <Figure
          name={t("Время до решения", "Time to decision")}
          value={timeToDecision ? duration(timeToDecision.medianMs) : "—"}
        >
          {timeToDecision
            ? t(
                `медиана; 9 из 10 — за ${duration(timeToDecision.p90Ms)}`,
                `median; 9 in 10 within ${duration(timeToDecision.p90Ms)}`,
              )
            : none}
        </Figure>
        <Figure
          name={t("Ложные задержки", "False holds")}
          value={falseHoldRate === null ? "—" : percent(falseHoldRate)}
        >
          {falseHoldRate === null ? none : unchanged}
        </Figure>
      </dl>
      <Days {...data} />
      <div class="columns">
        <Bars
          title={t("Частые причины", "Top reasons")}
          bars={reasons.map(({ kind, count, unchanged: same }) => ({
            name: kindName(kind),
            count,
            note: same > 0 ? `${percent(same / count)} ${unchanged}` : "",
            address: addressOf("history", { ...scope, reason: kind, from: days[0]?.day }),
          }))}
        />
        <Bars
          title={t("Решения людей", "What people decided")}
          bars={[
            { name: t("Исправлено", "Edited"), count: decisions.edited },
            { name: t("Одобрено как есть", "Approved as is"), count: decisions.unchanged },
            { name: t("Отклонено", "Rejected"), count: decisions.rejected },
          ]}
        />
      </div>
    </>
  );
}

export function DashboardPage(): JSX.Element {
  const { shop, channel } = route.value.query as QueueFilter;
  const days = route.value.query.days ?? "30";
  const query = { shop, channel, days };
  const load = useLoad((api) => api.dashboard(query), query, { everyMs: MINUTE });
  const { data } = load;
  return (
    <div class="page">
      <div class="row wrap spread">
        <h1>{t("Сводка", "Dashboard")}</h1>
        <div class="filters">
          <ShopFilter value={shop} onChange={(value) => setQuery({ shop: value })} />
          <ChannelFilter value={channel} onChange={(value) => setQuery({ channel: value })} />
          <Switcher
            label={t("Период", "Period")}
            value={days}
            options={PERIODS.map((one) => [String(one), counted(one, "day")])}
            onChange={(value) => setQuery({ days: value })}
          />
        </div>
      </div>
      {data && <Failure error={load.error} retry={load.reload} />}
      {data?.behind && (
        <Notice tone="info">{t("Подсчёт ещё идёт: числа вырастут.", "Still counting: the figures will grow.")}</Notice>
      )}
      {!data ? (
        <Pending {...load} />
      ) : sum(data.totals) === 0 ? (
        <Empty icon={ChartColumn} title={t("За это время черновиков не было", "No drafts in this time")}>
          <p>{t("Выберите период длиннее или подключите агента.", "Choose a longer period, or connect an agent.")}</p>
        </Empty>
      ) : (
        <Figures data={data} scope={{ shop, channel }} />
      )}
    </div>
  );
}
