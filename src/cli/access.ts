import { addKey, listKeys, revokeKeys } from "../access/keys.js";
import { addPerson, findPerson, listPeople, revokePerson } from "../access/people.js";
import { createSignInLink } from "../access/sessions.js";
import { personRequest } from "../api/access.js";
import { parseInput } from "../api/parse.js";
import { localUrl, publicUrl } from "../config/address.js";
import type { Actor } from "../gate/actor.js";
import type { Gate } from "../gate/gate.js";
import type { Role } from "../store/schema.js";
import { type ConfigOption, languageOf, requireShops, withGate } from "./with-gate.js";

type ListOptions = ConfigOption & { json?: boolean };
type GrantOptions = ConfigOption & { role: Role; shop?: string[] };

const WORDS = {
  ru: {
    none: "Список пока пуст.",
    allShops: "все магазины",
    delegate: "действует за людей",
    isRevoked: "отозван",
    revoked: "Отозвано ключей",
    removed: "Доступ закрыт",
    noKey: "Действующего ключа с таким именем или id нет. Список покажет «replywall keys list».",
  },
  en: {
    none: "There are none yet.",
    allShops: "all shops",
    delegate: "delegate",
    isRevoked: "revoked",
    revoked: "Revoked",
    removed: "Removed",
    noKey: 'No key in use has this name or id. "replywall keys list" shows them.',
  },
} as const;

function printList<Row>(rows: readonly Row[], options: ListOptions, cells: (row: Row) => unknown[]): void {
  const table = rows.map((row) => cells(row).map((cell) => String(cell || "")));
  const width = (column: number): number => Math.max(...table.map((row) => row[column]?.length ?? 0));
  const lines = table.map((row) =>
    row
      .map((cell, column) => cell.padEnd(width(column)))
      .join("  ")
      .trimEnd(),
  );
  console.log(options.json ? JSON.stringify(rows) : lines.join("\n") || WORDS[languageOf(options)].none);
}

export function keysAdd(
  name: string,
  options: GrantOptions & { scenario?: string; delegate?: boolean },
): Promise<void> {
  return withGate(options, async (gate, actor) => {
    requireShops(gate.config, options.shop, options.role === "agent" || options.scenario !== undefined);
    console.log(await addKey(gate, actor, { ...options, name, shops: options.shop }));
  });
}

export async function keysList(options: ListOptions): Promise<void> {
  const words = WORDS[languageOf(options)];
  printList(await withGate(options, listKeys), options, (key) => [
    key.id,
    key.name,
    key.role,
    key.shops?.join(",") ?? words.allShops,
    key.scenario,
    key.delegate && words.delegate,
    key.revokedAt && words.isRevoked,
  ]);
}

export async function keysRevoke(idOrName: string, options: ConfigOption): Promise<void> {
  const count = await withGate(options, (gate, actor) => revokeKeys(gate, actor, idOrName));
  const words = WORDS[languageOf(options)];
  if (count === 0) throw new Error(words.noKey);
  console.log(`${words.revoked}: ${count}.`);
}

async function printLink(gate: Gate, actor: Actor, name: string): Promise<void> {
  const { id } = await findPerson(gate, actor, name);
  console.log(await createSignInLink(gate, actor, id, publicUrl(gate.config, localUrl(gate.config.listen))));
}

export function peopleAdd(name: string, options: GrantOptions & { telegram?: string }): Promise<void> {
  const person = parseInput(personRequest, {
    name,
    role: options.role,
    shops: options.shop,
    telegramId: options.telegram,
  });
  return withGate(options, async (gate, actor) => printLink(gate, actor, (await addPerson(gate, actor, person)).id));
}

export const peopleLink = (name: string, options: ConfigOption): Promise<void> =>
  withGate(options, (gate, actor) => printLink(gate, actor, name));

export async function peopleList(options: ListOptions): Promise<void> {
  const words = WORDS[languageOf(options)];
  printList(await withGate(options, listPeople), options, (person) => [
    person.name,
    person.role,
    person.shops?.join(",") ?? words.allShops,
    person.telegramId && `Telegram ${person.telegramId}`,
  ]);
}

export async function peopleRemove(name: string, options: ConfigOption): Promise<void> {
  const person = await withGate(options, (gate, actor) => revokePerson(gate, actor, name));
  console.log(`${WORDS[languageOf(options)].removed}: ${person.name}.`);
}
