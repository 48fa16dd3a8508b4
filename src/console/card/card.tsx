import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError, type Draft, type QueueItem } from "../../client/index.js";
import { saveEdit } from "../state/edits.js";
import { call } from "../state/session.js";
import { LIVE_MS, useLoad } from "../state/use-load.js";
import { Button } from "../ui/button.js";
import { Notice, Pending } from "../ui/notice.js";
import { t } from "../words/language.js";
import { statusName } from "../words/names.js";
import { DecidedCard } from "./decided.js";
import type { Decide } from "./decision.js";
import { GroupOffer } from "./group.js";
import { HeldCard } from "./held.js";
import { deciderOf } from "./standing.js";

const isLater = (one: Draft, other: Draft): boolean =>
  one.version > other.version || (one.version === other.version && one.updatedAt >= other.updatedAt);

const awaitsPerson = ({ status }: Draft): boolean => status === "held" || status === "unknown";

function newsOf(now: Draft): string {
  if (now.status === "held") return t("Черновик изменился, пока был открыт.", "The draft changed while it was open.");
  const decider = now.status !== "superseded" && now.status !== "expired" && deciderOf(now);
  return `${statusName(now.status)}. ${decider || ""}`;
}

interface Props {
  id: string;
  /** Its row in the list, if it has one. A group's row may have come to show another of its drafts. */
  item: QueueItem | undefined;
  back: ComponentChildren;
  arrows: ComponentChildren;
  onNext(): void;
  /** Called with the draft after this person's decision on it, and with nothing after one on its group. */
  onDecided(draft?: Draft): Promise<void>;
}

/** One draft. While it waits for a person it stays as they first saw it, and news of a change takes the buttons' place. */
export function Card({ id, item, back, arrows, onNext, onDecided }: Props): JSX.Element {
  const live = useLoad((api) => api.draft(id), id, { everyMs: LIVE_MS });
  const [told, setTold] = useState<Draft>();
  const [, redraw] = useState(0);
  const seen = useRef(item?.draft.id === id ? item.draft : undefined);
  const deciding = useRef(false);
  const element = useRef<HTMLElement>(null);

  // The control that was pressed went with the last card; the keyboard carries on from this one.
  useLayoutEffect(() => {
    if (document.activeElement?.matches("body") || document.activeElement?.getClientRects().length === 0) {
      element.current?.querySelector<HTMLElement>(".card-body")?.focus();
    }
  }, []);

  const known = [seen.current, told, live.data].filter((one) => one !== undefined);
  const now = known.reduce<Draft | undefined>((best, one) => (!best || isLater(one, best) ? one : best), undefined);
  const before = seen.current;
  const moved =
    !!before && !!now && awaitsPerson(before) && (now.version !== before.version || now.status !== before.status);
  const stale = moved && !deciding.current;
  if (!moved) seen.current = now;
  const draft = seen.current;

  function show(next: Draft): void {
    seen.current = next;
    setTold(next);
    redraw((round) => round + 1);
  }

  /** The card stays as it is until the list has moved on, so that one's own decision never shows as news. */
  async function own(work: () => Promise<Draft>): Promise<void> {
    deciding.current = true;
    try {
      show(await work());
    } catch (error) {
      if (error instanceof ApiError && error.draft?.id === id) setTold(error.draft);
      throw error;
    } finally {
      deciding.current = false;
    }
  }

  const decide: Decide = (request) =>
    own(async () => {
      const decided = await call(request);
      await onDecided(decided);
      saveEdit(id, undefined);
      return decided;
    });

  /** After a dictionary change or a group's decision, which may or may not have covered this draft. */
  const catchUp = (): Promise<void> =>
    own(async () => {
      const fresh = await call((api) => api.draft(id));
      if (fresh.status !== "held") await onDecided();
      return fresh;
    }).catch(() => {});

  const news = stale && now && (
    <>
      <Notice tone="info">{newsOf(now)}</Notice>
      <div class="actions">
        <div class="main">
          <Button keys="V" look={now.status === "held" ? "primary" : undefined} onClick={() => show(now)}>
            {t("Показать", "Show it")}
          </Button>
          {now.status !== "held" && (
            <Button look="primary" keys="J" onClick={onNext}>
              {t("Дальше", "Move on")}
            </Button>
          )}
        </div>
      </div>
    </>
  );

  return (
    <article ref={element} class="card" aria-label={t("Карточка черновика", "The draft's card")}>
      {!draft ? (
        <>
          <header class="card-head">{back}</header>
          <Pending {...live} />
        </>
      ) : draft.status === "held" && !draft.erased ? (
        <HeldCard
          frame={{ draft, back, arrows, news }}
          decide={decide}
          stale={stale}
          onListed={catchUp}
          group={(fix) =>
            item?.group && <GroupOffer item={{ ...item, group: item.group }} draft={draft} fix={fix} onDone={catchUp} />
          }
        />
      ) : (
        <DecidedCard frame={{ draft, back, arrows, news }} decide={decide} />
      )}
    </article>
  );
}
