import type { ComponentChildren, JSX } from "preact";
import type { Draft } from "../../client/index.js";
import { Text } from "../text/text.js";
import { Failure } from "../ui/notice.js";
import { operationName } from "../words/names.js";
import { Background, Destination } from "./heading.js";
import { Standing } from "./standing.js";
import { Record } from "./trail.js";

export interface FrameProps {
  draft: Draft;
  /** The list's own controls, before and after the title. */
  back: ComponentChildren;
  arrows: ComponentChildren;
  /** Shown in place of the actions. */
  news: ComponentChildren;
}

interface Props extends FrameProps {
  children: ComponentChildren;
  /** `main` stands where a thumb rests. */
  actions: { others: ComponentChildren; main: ComponentChildren } | undefined;
  error: unknown;
}

/** Whatever appears later appears in the footer, so the text that is being read never moves. */
export function Frame({ draft, back, arrows, news, actions, error, children }: Props): JSX.Element {
  return (
    <>
      <header class="card-head">
        {back}
        <h1>
          <Text>{operationName(draft)}</Text>
        </h1>
        {arrows}
      </header>
      <div class="card-body" tabIndex={-1}>
        <div class="stack">
          <Destination draft={draft} />
          <Standing draft={draft} />
          <Background draft={draft} />
          {children}
          <Record draft={draft} open={draft.status !== "held"} />
        </div>
      </div>
      {(news || actions) && (
        <footer class="card-foot">
          {news || (
            <>
              <Failure error={error} />
              <div class="actions">
                <div class="others">{actions?.others}</div>
                <div class="main">{actions?.main}</div>
              </div>
            </>
          )}
        </footer>
      )}
    </>
  );
}
