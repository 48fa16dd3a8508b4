import { Clock } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Draft } from "../../client/index.js";
import { Text } from "../text/text.js";
import { ChannelTag, Stars, StatusBadge } from "../ui/badges.js";
import { Button } from "../ui/button.js";
import { duration, moment } from "../words/format.js";
import { t } from "../words/language.js";
import { recipientOf } from "../words/names.js";
import { Parameters } from "./outgoing.js";

export function Deadline({ draft: { deadline, status } }: { draft: Draft }): JSX.Element | null {
  if (deadline === undefined || status !== "held") return null;
  const left = Date.parse(deadline) - Date.now();
  return (
    <span class="badge plain" title={moment(deadline)}>
      <Clock aria-hidden="true" />
      {left > 0 ? t(`ещё ${duration(left)}`, `${duration(left)} left`) : t("срок истёк", "overdue")}
    </span>
  );
}

/** Where the draft goes, from the stored call itself. */
export function Destination({ draft }: { draft: Draft }): JSX.Element {
  return (
    <p class="facts">
      <ChannelTag channel={draft.channel} />
      <span>{draft.shop}</span>
      {recipientOf(draft) && (
        <span>
          <Text>{recipientOf(draft)}</Text>
        </span>
      )}
      <time dateTime={draft.createdAt}>{moment(draft.createdAt)}</time>
      <Deadline draft={draft} />
      {draft.status !== "held" && <StatusBadge status={draft.status} />}
    </p>
  );
}

const QUOTED_AT_FIRST = 500;

/** A long one is cut, so that a buyer cannot push the draft off the screen. */
function Quote({ text }: { text: string }): JSX.Element {
  const [whole, setWhole] = useState(text.length <= QUOTED_AT_FIRST);
  return (
    <>
      <blockquote class="lines">
        <Text>{whole ? text : `${text.slice(0, QUOTED_AT_FIRST).toWellFormed()}…`}</Text>
      </blockquote>
      {!whole && (
        <Button look="quiet" onClick={() => setWhole(true)}>
          {t("Показать целиком", "Show all of it")}
        </Button>
      )}
    </>
  );
}

/** What the draft answers. */
export function Background({ draft: { source, subject = {}, context } }: { draft: Draft }): JSX.Element {
  const { author, product, rating } = subject;
  return (
    <>
      {(source || author || product || rating) && (
        <section class="buyer" aria-label={t("Покупатель", "The buyer")}>
          <p class="facts">
            <strong>
              <Text>{author || t("Покупатель", "The buyer")}</Text>
            </strong>
            <Stars rating={rating} />
            {product && (
              <span>
                <Text>{product}</Text>
              </span>
            )}
          </p>
          {source && <Quote text={source} />}
        </section>
      )}
      {context && Object.keys(context).length > 0 && (
        <section>
          <h2 class="caption">{t("По данным приложения", "What the application knows")}</h2>
          <Parameters of={context} />
        </section>
      )}
    </>
  );
}
