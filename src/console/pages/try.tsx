import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { CHANNELS, type ChannelName, FORMATS, type Format } from "../../check/types.js";
import { Findings } from "../card/findings.js";
import { me } from "../state/session.js";
import { TYPING_MS, useLoad } from "../state/use-load.js";
import { Editor } from "../text/editor.js";
import { Button } from "../ui/button.js";
import { Input, Select } from "../ui/fields.js";
import { shopOptions } from "../ui/filters.js";
import { Failure, Notice } from "../ui/notice.js";
import { counted } from "../words/format.js";
import { t } from "../words/language.js";
import { channelName, formatName } from "../words/names.js";

export function TryPage(): JSX.Element {
  const [text, setText] = useState("");
  const [source, setSource] = useState("");
  const [shop, setShop] = useState(me().shops[0]?.name ?? "");
  const [channel, setChannel] = useState<ChannelName>("wb");
  const [format, setFormat] = useState<Format>("plain");
  const request = { text, source, shop, channel, format };
  const { data, current, error } = useLoad((api) => api.check(request), request, { afterMs: TYPING_MS });
  const verdict = text.trim() && error === undefined && (current || data?.action === "hold") ? data : undefined;
  const example = t(
    "Спасибо за отзыв! Дарим промокод SALE70, звоните +7 916 555-01-99.",
    "Thank you for the review! Use promo code SALE70 or call +7 916 555-01-99.",
  );

  return (
    <div class="page narrow">
      <h1>{t("Проверить текст", "Try a draft")}</h1>
      <p class="muted">
        {t(
          "Та же проверка и те же словари, что у настоящих ответов. Ничего не сохраняется и не отправляется.",
          "The same check and dictionaries as for real replies. Nothing is stored or sent.",
        )}
      </p>
      <div class="filters">
        {me().shops.length > 1 && (
          <Select label={t("Магазин", "Shop")} value={shop} options={shopOptions()} onChange={setShop} />
        )}
        <Select
          label={t("Канал", "Channel")}
          value={channel}
          options={CHANNELS.map((one) => [one, channelName(one)])}
          onChange={setChannel}
        />
        <Select
          label={t("Разметка", "Markup")}
          value={format}
          options={FORMATS.map((one) => [one, formatName(one)])}
          onChange={setFormat}
        />
      </div>
      <Input
        label={t("Слова покупателя (необязательно)", "The buyer's words (optional)")}
        value={source}
        onChange={setSource}
      />
      <Editor
        label={t("Текст ответа", "The reply")}
        placeholder={t("Вставьте или напишите ответ", "Paste or type a reply")}
        value={text}
        findings={verdict?.findings ?? []}
        onChange={setText}
      />
      {text === "" && (
        <div class="row">
          <Button onClick={() => setText(example)}>{t("Подставить пример", "Use an example")}</Button>
        </div>
      )}
      <Failure error={error} />
      {verdict?.action === "pass" && (
        <Notice tone="good">{t("Пройдёт: замечаний нет.", "It would pass: nothing was found.")}</Notice>
      )}
      {verdict?.action === "hold" && (
        <>
          <Notice tone="warn">
            {t("Будет задержан", "It would be held")}: {counted(verdict.findings.length, "reason")}.
          </Notice>
          <Findings findings={verdict.findings} />
        </>
      )}
    </div>
  );
}
