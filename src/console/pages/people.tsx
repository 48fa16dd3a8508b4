import { KeyRound, Trash2, UserPlus } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Person, PersonRequest } from "../../client/index.js";
import { call, me } from "../state/session.js";
import { useAction } from "../state/use-action.js";
import { useLoad } from "../state/use-load.js";
import { Button } from "../ui/button.js";
import { Ask, Dialog } from "../ui/dialog.js";
import { Checkboxes, Input, Select } from "../ui/fields.js";
import { shopOptions } from "../ui/filters.js";
import { Failure, Pending } from "../ui/notice.js";
import { SignInLink } from "../ui/sign-in-link.js";
import { t } from "../words/language.js";
import { roleName } from "../words/names.js";

function AddPerson({ onAdded, onClose }: { onAdded(person: Person): void; onClose(): void }): JSX.Element {
  const [name, setName] = useState("");
  const [role, setRole] = useState<PersonRequest["role"]>("moderator");
  const [telegramId, setTelegramId] = useState("");
  const [shops, setShops] = useState(me().shops.map((shop) => shop.name));
  const request = {
    name,
    role,
    telegramId: telegramId.trim() || undefined,
    shops: shops.length < me().shops.length ? shops : undefined,
  };
  return (
    <Ask
      title={t("Новый человек", "Add a person")}
      confirm={t("Добавить", "Add")}
      off={!name.trim() || shops.length === 0}
      onConfirm={() => call((api) => api.addPerson(request)).then(onAdded)}
      onClose={onClose}
    >
      <Input label={t("Имя", "Name")} value={name} onChange={setName} maxLength={100} />
      <Select
        label={t("Роль", "Role")}
        value={role}
        onChange={setRole}
        options={[
          ["moderator", roleName("moderator")],
          ["owner", roleName("owner")],
        ]}
      />
      {me().shops.length > 1 && (
        <Checkboxes label={t("Магазины", "Shops")} options={shopOptions()} value={shops} onChange={setShops} />
      )}
      <Input
        label={t("Telegram ID (необязательно)", "Telegram ID (optional)")}
        help={t(
          "Число, а не @имя. Нужно, чтобы решать через бота модерации.",
          "The number, not the @name. It lets them decide through the moderation bot.",
        )}
        pattern=" *\d{1,20} *"
        value={telegramId}
        onChange={setTelegramId}
      />
    </Ask>
  );
}

export function PeoplePage(): JSX.Element {
  const people = useLoad((api) => api.people(), "people");
  const { busy, error, run } = useAction();
  const [adding, setAdding] = useState(false);
  const [leaving, setLeaving] = useState<Person>();
  const [link, setLink] = useState<{ person: Person; url: string }>();
  const invite = (person: Person): Promise<void> =>
    run(async () => setLink({ person, ...(await call((api) => api.signInLink(person.id))) }));

  return (
    <div class="page narrow">
      <div class="row spread">
        <h1>{t("Люди", "People")}</h1>
        <Button look="primary" icon={UserPlus} onClick={() => setAdding(true)}>
          {t("Добавить", "Add a person")}
        </Button>
      </div>
      <p class="muted">
        {t(
          "Модератор решает судьбу черновиков и может остановить отправку. Владелец ещё и меняет словари, пропускает карты, документы и секреты, возобновляет отправку и добавляет людей.",
          "A moderator decides on drafts and can freeze sending. An owner also changes dictionaries, lets cards, IDs and secrets through, resumes sending and adds people.",
        )}
      </p>
      <Failure error={error} />
      {people.data ? (
        <ul class="panel items">
          {people.data.items.map((person) => (
            <li key={person.id}>
              <div class="grow">
                <strong>{person.name}</strong>
                <p class="muted">
                  {roleName(person.role)} · {person.shops?.join(", ") ?? t("все магазины", "all shops")}
                  {person.telegramId && ` · Telegram ${person.telegramId}`}
                </p>
              </div>
              <Button icon={KeyRound} off={busy} onClick={() => invite(person)}>
                {t("Ссылка", "Link")}
              </Button>
              <Button
                look="quiet"
                icon={Trash2}
                label={`${t("Убрать", "Remove")}: ${person.name}`}
                off={person.name === me().name}
                onClick={() => setLeaving(person)}
              />
            </li>
          ))}
        </ul>
      ) : (
        <Pending {...people} />
      )}
      {adding && (
        <AddPerson
          onClose={() => setAdding(false)}
          onAdded={(person) => {
            people.reload();
            void invite(person);
          }}
        />
      )}
      {link && (
        <Dialog
          title={`${t("Ссылка для входа", "Sign-in link")}: ${link.person.name}`}
          onClose={() => setLink(undefined)}
        >
          <SignInLink url={link.url} />
        </Dialog>
      )}
      {leaving && (
        <Ask
          danger
          title={`${t("Убрать", "Remove")}: ${leaving.name}`}
          confirm={t("Убрать", "Remove")}
          onConfirm={() => call((api) => api.removePerson(leaving.id)).then(people.reload)}
          onClose={() => setLeaving(undefined)}
        >
          <p>
            {t(
              "Доступ закроется сразу, на всех устройствах. Решения останутся в истории.",
              "They are signed out at once, on every device. Their decisions stay in the history.",
            )}
          </p>
        </Ask>
      )}
    </div>
  );
}
