import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { CHANNELS, type ChannelName } from "../../check/types.js";
import type { DictionaryName } from "../../client/index.js";
import { Checkboxes, Input } from "../ui/fields.js";
import { t } from "../words/language.js";
import { channelName, dictionaryName } from "../words/names.js";
import { aboutDictionary } from "./about.js";
import { ChangeDialog, type ChangeProps } from "./change.js";

interface Props extends ChangeProps {
  shop: string;
  dictionary: DictionaryName;
  value?: string;
}

export function AddDialog({ shop, dictionary, value: given = "", ...dialog }: Props): JSX.Element {
  const [value, setValue] = useState(given);
  const [discount, setDiscount] = useState("");
  const [validFrom, setValidFrom] = useState("");
  const [validUntil, setValidUntil] = useState("");
  const [channels, setChannels] = useState<ChannelName[]>([]);
  const row = {
    value,
    discount: discount || undefined,
    validFrom: validFrom || undefined,
    validUntil: validUntil || undefined,
    channels: channels.length > 0 ? channels : undefined,
  };
  return (
    <ChangeDialog
      {...dialog}
      title={t(`Добавить в «${dictionaryName(dictionary)}»`, `Add to ${dictionaryName(dictionary)}`)}
      confirm={t("Добавить", "Add")}
      subject={value.trim() ? row : undefined}
      change={(api, preview) => api.changeDictionary(dictionary, { shop, add: [row], preview })}
    >
      <Input
        label={t("Значение", "Value")}
        help={aboutDictionary(dictionary)}
        value={value}
        maxLength={2_000}
        onChange={setValue}
      />
      {dictionary === "promo-codes" && (
        <Input
          label={t("Скидка (необязательно)", "Discount (optional)")}
          placeholder={t("10% или 500 ₽", "10% or 500 ₽")}
          value={discount}
          onChange={setDiscount}
        />
      )}
      <details>
        <summary>{t("Срок и каналы", "Dates and channels")}</summary>
        <div class="stack">
          <div class="filters pairs">
            <Input type="date" label={t("Действует с", "Valid from")} value={validFrom} onChange={setValidFrom} />
            <Input
              type="date"
              label={t("По (включительно)", "Until (included)")}
              value={validUntil}
              onChange={setValidUntil}
            />
          </div>
          <Checkboxes
            label={t("Только в каналах", "Only in these channels")}
            options={CHANNELS.map((channel) => [channel, channelName(channel)])}
            value={channels}
            onChange={setChannels}
          />
        </div>
      </details>
    </ChangeDialog>
  );
}
