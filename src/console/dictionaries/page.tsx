import { BookOpen, Download, Plus, SearchX, Trash2, Undo2, Upload } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { DICTIONARIES } from "../../check/snapshot.js";
import type { DictionaryRow } from "../../client/index.js";
import { addressWith, route, setQuery } from "../state/route.js";
import { downloadUrl, isOwner, me } from "../state/session.js";
import { LIVE_MS, TYPING_MS, useLoad } from "../state/use-load.js";
import { Text } from "../text/text.js";
import { Button } from "../ui/button.js";
import { Search, Select } from "../ui/fields.js";
import { shopOptions } from "../ui/filters.js";
import { Empty, Notice, Pending } from "../ui/notice.js";
import { date, moment, number } from "../words/format.js";
import { t } from "../words/language.js";
import { channelName, dictionaryName } from "../words/names.js";
import { aboutDictionary } from "./about.js";
import { AddDialog } from "./add.js";
import { ChangeDialog } from "./change.js";

const PAGE = 100;

type Asking = { to: "add" } | { to: "remove" | "revert"; value: string } | { to: "upload"; file: File };

function Entry({ row, ask }: { row: DictionaryRow; ask(asking: Asking): void }): JSX.Element {
  const { value, discount, channels, validFrom, validUntil, state, edit } = row;
  const day = (iso: string): string => date(iso, { dateStyle: "medium", timeZone: "UTC" });
  const terms = [
    discount,
    channels?.map(channelName).join(", "),
    validFrom && `${t("с", "from")} ${day(validFrom)}`,
    validUntil && `${t("по", "until")} ${day(validUntil)}`,
    edit && `${edit.person}, ${moment(edit.at)}`,
  ].filter(Boolean);
  const states = {
    expired: t("срок истёк", "expired"),
    "not-started": t("ещё не действует", "not started"),
    removed: t("убрано", "removed"),
  };
  return (
    <li>
      <div class="grow">
        <span class="mono">
          <Text>{value}</Text>
        </span>{" "}
        {state !== "valid" && <span class={`badge ${state === "removed" ? "plain" : "warn"}`}>{states[state]}</span>}
        {terms.length > 0 && <p class="muted">{terms.join(" · ")}</p>}
      </div>
      {isOwner() && edit && (
        <Button
          look="quiet"
          icon={Undo2}
          label={`${t("Отменить правку", "Undo the change")}: ${value}`}
          onClick={() => ask({ to: "revert", value })}
        />
      )}
      {isOwner() && state !== "removed" && (
        <Button
          look="quiet"
          icon={Trash2}
          label={`${t("Убрать", "Remove")}: ${value}`}
          onClick={() => ask({ to: "remove", value })}
        />
      )}
    </li>
  );
}

export function DictionariesPage(): JSX.Element {
  const { query } = route.value;
  const shop = query.shop ?? me().shops[0]?.name ?? "";
  const name = DICTIONARIES.find((one) => one === query.list) ?? DICTIONARIES[0];
  const offset = Number(query.from) || 0;
  const [asking, setAsking] = useState<Asking>();
  const picker = useRef<HTMLInputElement>(null);
  const overview = useLoad((api) => api.dictionaries(shop), shop, { everyMs: LIVE_MS });
  const entries = useLoad(
    async (api) => ({ name, shop, ...(await api.dictionary(name, { shop, q: query.q, limit: PAGE, offset })) }),
    [shop, name, query.q, offset, overview.data?.version],
    { afterMs: query.q ? TYPING_MS : 0 },
  );
  // Another list's rows must not stay under this one's buttons.
  const page = entries.data?.name === name && entries.data.shop === shop ? entries.data : undefined;
  const sizes = new Map(overview.data?.dictionaries.map((one) => [one.name, one]));
  const dialog = {
    onClose: () => setAsking(undefined),
    onDone(): void {
      overview.reload();
      entries.reload();
    },
  };

  function pick({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const file = input.files?.[0];
    if (file) setAsking({ to: "upload", file });
    // So that choosing the same file again, once it is mended, counts as a change.
    input.value = "";
  }

  return (
    <div class="page narrow">
      <div class="row spread">
        <h1>{t("Словари", "Dictionaries")}</h1>
        {me().shops.length > 1 && (
          <Select
            bare
            label={t("Магазин", "Shop")}
            value={shop}
            options={shopOptions()}
            onChange={(value) => setQuery({ shop: value, from: undefined })}
          />
        )}
      </div>
      {overview.data?.problem && (
        <Notice tone="bad">
          <strong>
            {t(
              "Файлы словарей не загрузились. Пока их не исправят, действует прежняя версия.",
              "The dictionary files could not be imported. The last good version applies until they are mended.",
            )}
          </strong>
          <p class="lines">{overview.data.problem}</p>
        </Notice>
      )}
      <nav class="chips" aria-label={t("Словари", "Dictionaries")}>
        {DICTIONARIES.map((one) => (
          <a key={one} href={addressWith({ list: one, q: undefined, from: undefined })} aria-current={one === name}>
            {dictionaryName(one)}
            <small>{sizes.has(one) && number(sizes.get(one)?.size ?? 0)}</small>
          </a>
        ))}
      </nav>
      <p class="muted">
        {aboutDictionary(name)}{" "}
        {!isOwner() && t("Менять словари может владелец.", "Only an owner changes dictionaries.")}
      </p>
      <div class="toolbar">
        <Search
          label={t("Найти в словаре", "Find in this dictionary")}
          value={query.q ?? ""}
          onChange={(q) => setQuery({ q, from: undefined })}
        />
        {isOwner() && (
          <>
            <input ref={picker} hidden type="file" accept=".xlsx,.csv,.tsv,.txt" onChange={pick} />
            <Button icon={Upload} onClick={() => picker.current?.click()}>
              {t("Из таблицы", "Upload")}
            </Button>
            <Button look="primary" icon={Plus} keys="D" onClick={() => setAsking({ to: "add" })}>
              {t("Добавить", "Add")}
            </Button>
          </>
        )}
      </div>
      {!page ? (
        <Pending {...entries} />
      ) : page.items.length > 0 ? (
        <ul class="panel items">
          {page.items.map((row, index) => (
            <Entry key={index} row={row} ask={setAsking} />
          ))}
        </ul>
      ) : query.q ? (
        <Empty icon={SearchX} title={t("Ничего не нашлось", "Nothing found")} />
      ) : (
        <Empty icon={BookOpen} title={t("Словарь пуст", "This dictionary is empty")}>
          <p>
            {t(
              "Записи добавляют по одной или таблицей: Excel, CSV или текст.",
              "Entries are added one by one or from a spreadsheet: Excel, CSV or text.",
            )}
          </p>
        </Empty>
      )}
      {page && (page.total > PAGE || offset > 0) && (
        <div class="row spread">
          <Button off={offset === 0} onClick={() => setQuery({ from: String(Math.max(0, offset - PAGE)) })}>
            {t("Назад", "Previous")}
          </Button>
          <span class="muted">
            {number(offset + 1)}–{number(offset + page.items.length)} {t("из", "of")} {number(page.total)}
          </span>
          <Button off={offset + PAGE >= page.total} onClick={() => setQuery({ from: String(offset + PAGE) })}>
            {t("Дальше", "Next")}
          </Button>
        </div>
      )}
      {!!sizes.get(name)?.edits && (
        <div class="row">
          <a class="button" download href={downloadUrl((api) => api.dictionaryExportPath(name, { shop }))}>
            <Download aria-hidden="true" />
            {t("Скачать добавленное здесь", "Export what was added here")}
          </a>
        </div>
      )}
      {asking?.to === "add" && <AddDialog {...dialog} shop={shop} dictionary={name} />}
      {asking?.to === "upload" && (
        <ChangeDialog
          {...dialog}
          title={`${asking.file.name} → ${dictionaryName(name)}`}
          confirm={t("Добавить", "Add")}
          subject={asking.file.name}
          change={(api, preview) =>
            api.uploadDictionary(name, asking.file, { shop, fileName: asking.file.name, preview })
          }
        />
      )}
      {asking && "value" in asking && (
        <ChangeDialog
          {...dialog}
          danger={asking.to === "remove"}
          title={`${asking.to === "remove" ? t("Убрать", "Remove") : t("Отменить правку", "Undo the change")}: ${asking.value}`}
          confirm={asking.to === "remove" ? t("Убрать", "Remove") : t("Вернуть как в файлах", "Go by the files")}
          subject={asking}
          change={(api, preview) => api.changeDictionary(name, { shop, [asking.to]: [asking.value], preview })}
        />
      )}
    </div>
  );
}
