import { Play, Snowflake } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FreezeRequest, FreezeState } from "../../client/index.js";
import { call, isOwner } from "../state/session.js";
import { useAction } from "../state/use-action.js";
import { Button } from "../ui/button.js";
import { Dialog } from "../ui/dialog.js";
import { ChannelFilter, ShopFilter } from "../ui/filters.js";
import { Failure, Notice } from "../ui/notice.js";
import { moment } from "../words/format.js";
import { t } from "../words/language.js";
import { channelName } from "../words/names.js";

type Scope = Pick<FreezeState["freezes"][number], "shop" | "channel">;

export function scopeName({ shop, channel }: Scope): string {
  return [shop, channel && channelName(channel)].filter(Boolean).join(", ") || t("везде", "everywhere");
}

interface Props {
  freezes: FreezeState["freezes"];
  onChange(): void;
  onClose(): void;
}

export function FreezeDialog({ freezes, onChange, onClose }: Props): JSX.Element {
  const [scope, setScope] = useState<Scope>({});
  const { busy, error, run } = useAction();
  const [outranked, setOutranked] = useState(false);
  const set = (request: FreezeRequest): Promise<void> =>
    run(async () => {
      const state = await call((api) => api.freeze(request));
      const stands = state.freezes.some(({ shop, channel }) => shop === request.shop && channel === request.channel);
      onChange();
      if (!request.frozen && stands) setOutranked(true);
      else if (request.frozen || !state.frozen) onClose();
    });
  return (
    <Dialog title={t("Остановка отправки", "Freeze sending")} onClose={onClose}>
      <div class="stack">
        {freezes.map(({ shop, channel, by, at }) => (
          <Notice
            key={`${shop} ${channel}`}
            tone="info"
            icon={Snowflake}
            action={
              isOwner() && (
                <Button icon={Play} off={busy} onClick={() => set({ frozen: false, shop, channel })}>
                  {t("Возобновить", "Resume")}
                </Button>
              )
            }
          >
            <strong>{scopeName({ shop, channel })}</strong>
            <br />
            {by}, {moment(at)}
          </Notice>
        ))}
        {outranked && (
          <Notice tone="warn">
            {t(
              "Эту остановку снимет только владелец всех магазинов.",
              "Only an owner of every shop can lift this freeze.",
            )}
          </Notice>
        )}
        <p>
          {t(
            "Отправка прекратится сразу. Ничего не пропадёт: одобренные ответы дождутся, пока владелец её возобновит.",
            "Sending stops at once. Nothing is lost: approved replies wait until an owner resumes it.",
          )}
        </p>
        <div class="filters">
          <ShopFilter value={scope.shop} onChange={(shop) => setScope({ ...scope, shop })} />
          <ChannelFilter value={scope.channel} onChange={(channel) => setScope({ ...scope, channel })} />
        </div>
        <Failure error={error} />
        <div class="row end">
          <Button
            look="danger"
            icon={Snowflake}
            keys="Control+Enter"
            off={busy}
            onClick={() => set({ frozen: true, ...scope })}
          >
            {t("Остановить", "Freeze")}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
