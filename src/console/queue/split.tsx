import { signal } from "@preact/signals";
import { ArrowLeft, ChevronDown, ChevronUp, Layers } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Draft } from "../../client/index.js";
import { Card } from "../card/card.js";
import { Deadline } from "../card/heading.js";
import { leaves } from "../card/outgoing.js";
import { editOf } from "../state/edits.js";
import { addressWith, route, setQuery } from "../state/route.js";
import { me } from "../state/session.js";
import { Excerpt, Text } from "../text/text.js";
import { ChannelTag, Stars, StatusBadge } from "../ui/badges.js";
import { Button } from "../ui/button.js";
import { age, moment, number } from "../words/format.js";
import { t } from "../words/language.js";
import { kindName, operationName } from "../words/names.js";
import { keyOf, type Row } from "./rows.js";

/** The same width as in the style sheets: from it up, the list stands beside the card. */
const wideScreen = matchMedia("(min-width: 900px)");
export const isWide = signal(wideScreen.matches);
wideScreen.addEventListener("change", ({ matches }) => {
  isWide.value = matches;
});

/** For a draft with no text to quote: what it does, and a tool call's first parameters. */
function callOf(draft: Draft): string {
  const parameters = draft.channel === "action" ? leaves(draft.payload).slice(0, 6) : [];
  return [operationName(draft), ...parameters.map(([path, text]) => `${path}:\u00a0${text.slice(0, 80)}`)].join(" · ");
}

interface RowProps {
  row: Row;
  open: boolean;
  /** Tab goes from the open row straight to its card; the card's arrows walk the list. */
  skipped: boolean;
  dated: boolean;
}

function DraftRow({ row: { draft, size, gone }, open, skipped, dated }: RowProps): JSX.Element {
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (open) link.current?.scrollIntoView({ block: "nearest" });
  }, [open]);
  const held = draft.status === "held";
  return (
    <li>
      <a
        ref={link}
        href={addressWith({ draft: draft.id })}
        class={gone ? "gone" : undefined}
        aria-current={open}
        tabIndex={skipped ? -1 : undefined}
      >
        <span class="facts">
          <ChannelTag channel={draft.channel} />
          {me().shops.length > 1 && <span>{draft.shop}</span>}
          <Stars rating={draft.subject?.rating} />
          {held && draft.chat && <span class="waits">{t("клиент ждёт", "customer waiting")}</span>}
          <time dateTime={draft.createdAt}>{dated ? moment(draft.createdAt) : age(draft.createdAt)}</time>
        </span>
        <span class="excerpt">
          {draft.text && draft.channel !== "action" ? <Excerpt draft={draft} /> : <Text>{callOf(draft)}</Text>}
        </span>
        <span class="facts">
          {gone ? (
            <span class="badge plain">{t("Уже не в очереди", "No longer in the queue")}</span>
          ) : (
            <>
              {(!held || dated) && <StatusBadge status={draft.status} />}
              {size > 1 && (
                <span class="badge info" title={t("Черновиков в группе", "Drafts in the group")}>
                  <Layers aria-hidden="true" />×{number(size)}
                </span>
              )}
              <Deadline draft={draft} />
              {held && editOf(draft.id) && <span class="badge info">{t("есть правка", "edit saved")}</span>}
              <span class="reasons">{[...new Set(draft.findings.map(({ kind }) => kindName(kind)))].join(" · ")}</span>
              {dated && draft.decidedBy && <span class="reasons">{draft.decidedBy}</span>}
            </>
          )}
        </span>
      </a>
    </li>
  );
}

interface Props {
  head: ComponentChildren;
  rows: readonly Row[];
  /** Under the rows: an empty state, or the way to more. */
  foot: ComponentChildren;
  /** Beside the list while no card is open. */
  idle: ComponentChildren;
  /** Rows show their date and status rather than how long they have waited. */
  dated?: boolean;
  onDecided(id: string, draft?: Draft): Promise<void>;
}

/** A list of drafts and the card of the one that the address names. A phone shows one or the other. */
export function Split({ head, rows, foot, idle, dated = false, onDecided }: Props): JSX.Element {
  const id = route.value.query.draft;
  // A group's row can come to show another of its drafts, and is still the open one's place in the list.
  const place = useRef<{ id?: string | undefined; key?: string }>({});
  const own = rows.find(({ draft }) => draft.id === id);
  if (own || place.current.id !== id) place.current = { id, key: own && keyOf(own) };
  const index = own ? rows.indexOf(own) : rows.findIndex((row) => keyOf(row) === place.current.key);
  const next = rows.slice(index + 1).find(({ gone }) => !gone);
  const previous = rows.slice(0, Math.max(index, 0)).findLast(({ gone }) => !gone);
  const open = (row: Row | undefined): void => setQuery({ draft: row?.draft.id });

  const arrows = (
    <span class="arrows">
      <Button
        look="quiet"
        icon={ChevronUp}
        label={t("Предыдущий (K)", "Previous (K)")}
        keys="K"
        off={!previous}
        onClick={() => open(previous)}
      />
      <Button
        look="quiet"
        icon={ChevronDown}
        label={t("Следующий (J)", "Next (J)")}
        keys="J"
        off={!next}
        onClick={() => open(next)}
      />
    </span>
  );
  const back = !isWide.value && (
    <Button look="quiet" icon={ArrowLeft} label={t("К списку", "Back to the list")} onClick={() => open(undefined)} />
  );

  return (
    <div class={id ? "split open" : "split"}>
      <div class="list">
        <div class="list-head stack tight">{head}</div>
        <div class="list-body">
          <ul class="rows" aria-label={t("Черновики", "Drafts")}>
            {rows.map((row, at) => (
              <DraftRow key={at} row={row} open={at === index} skipped={index >= 0 && at !== index} dated={dated} />
            ))}
          </ul>
          {foot}
        </div>
      </div>
      {id ? (
        <Card
          key={id}
          id={id}
          item={rows[index]}
          back={back}
          arrows={arrows}
          onNext={() => open(next)}
          onDecided={(draft) => onDecided(id, draft)}
        />
      ) : (
        <div class="idle">
          {idle}
          <span hidden>{arrows}</span>
        </div>
      )}
    </div>
  );
}
