import type { JSX } from "preact";
import { CHANNELS, KINDS, type Kind } from "../../check/types.js";
import type { Draft } from "../../client/index.js";
import { me } from "../state/session.js";
import { number } from "../words/format.js";
import { t } from "../words/language.js";
import { channelName, kindName } from "../words/names.js";
import { type Options, Select } from "./fields.js";

interface Props<Value extends string> {
  /** Undefined for all. */
  value: Value | undefined;
  onChange(value: Value | undefined): void;
  /** How many drafts each option has. */
  counts?: Readonly<Record<string, number>> | undefined;
}

export function Filter<Value extends string>(
  props: Props<Value> & { label: string; all: string; options: Options<Value> },
): JSX.Element {
  const { label, all, options, value, onChange, counts } = props;
  const named = options.map(
    ([option, name]) => [option, counts?.[option] ? `${name} · ${number(counts[option])}` : name] as const,
  );
  return (
    <Select<Value | "">
      bare
      label={label}
      value={value ?? ""}
      options={[["", all], ...named]}
      onChange={(chosen) => onChange(chosen || undefined)}
    />
  );
}

export const shopOptions = (): Options => me().shops.map(({ name }) => [name, name]);

/** Nothing for someone with one shop. */
export function ShopFilter(props: Props<string>): JSX.Element | null {
  if (me().shops.length < 2) return null;
  return (
    <Filter {...props} label={t("Магазин", "Shop")} all={t("Все магазины", "All shops")} options={shopOptions()} />
  );
}

export function ChannelFilter(props: Props<Draft["channel"]>): JSX.Element {
  const options = [...CHANNELS, "action" as const].map((channel) => [channel, channelName(channel)] as const);
  return <Filter {...props} label={t("Канал", "Channel")} all={t("Все каналы", "All channels")} options={options} />;
}

export function ReasonFilter(props: Props<Kind>): JSX.Element {
  const options = KINDS.map((kind) => [kind, kindName(kind)] as const);
  return <Filter {...props} label={t("Причина", "Reason")} all={t("Все причины", "All reasons")} options={options} />;
}
