import { z } from "zod";
import * as api from "../../../api/moderation.js";
import { parseInput } from "../../../api/parse.js";
import type { DictionaryName, Entry } from "../../../check/snapshot.js";
import { dictionaryToCsv, MAX_FILE_BYTES } from "../../../dictionaries/index.js";
import type { DictionaryChange } from "../../../gate/dictionaries/edit.js";
import { type Shop, shopOf } from "../../../gate/gate.js";
import { changeDictionary } from "../../../moderation/dictionaries/change.js";
import { readable } from "../../../moderation/dictionaries/entries.js";
import { readTyped, readUpload } from "../../../moderation/dictionaries/typed.js";
import { editsOf, listEntries, overviewOf } from "../../../moderation/dictionaries/view.js";
import { type Call, type Route, route } from "../../route.js";
import { CSV, sendCsv } from "./download.js";
import { presentReplay } from "./replay.js";

const VALUES_SHOWN = 20;
const named = z.object({ name: api.dictionaryName });
const nameIn = (params: object): DictionaryName => parseInput(named, params).name;

async function answer(
  { gate, actor, params, language }: Call<unknown, unknown>,
  shop: Shop,
  change: DictionaryChange & { preview: boolean | undefined },
  warnings: string[] = [],
): Promise<api.DictionaryResult> {
  const { replay, ...recheck } = await changeDictionary(gate, actor, shop, nameIn(params), change);
  const { add = [] } = change;
  const values = add.slice(0, VALUES_SHOWN).map(({ value }) => readable(nameIn(params), value));
  return { values, added: add.length, warnings, ...recheck, replay: replay && presentReplay(replay, language) };
}

export const dictionaryRoutes: readonly Route[] = [
  route({
    method: "get",
    path: "/v1/dictionaries",
    summary: "List a shop's dictionaries, and say why its folder could not be imported.",
    role: "moderator",
    query: api.shopQuery,
    answer: api.dictionaryOverview,
    handle: ({ gate, actor, query, language }) => overviewOf(gate, shopOf(gate, actor, query.shop), language),
  }),
  route({
    method: "get",
    path: "/v1/dictionaries/:name",
    summary: "List or search one dictionary's entries.",
    role: "moderator",
    query: api.dictionaryQuery,
    answer: api.dictionaryPage,
    handle: ({ gate, actor, params, query }) =>
      listEntries(gate, shopOf(gate, actor, query.shop), nameIn(params), query),
  }),
  route({
    method: "get",
    path: "/v1/dictionaries/:name/export",
    summary: "Download the entries added in the console, as a file for the shop's folder.",
    role: "moderator",
    query: api.shopQuery,
    answer: CSV,
    async handle({ gate, actor, params, query, response }) {
      const [shop, name] = [shopOf(gate, actor, query.shop), nameIn(params)];
      const entries = (await editsOf(gate, shop, name)).flatMap((edit): Entry[] => JSON.parse(edit.entries));
      await sendCsv(response, `${name}.csv`, [dictionaryToCsv(name, entries, { timeZone: shop.config.timeZone })]);
    },
  }),
  route({
    method: "post",
    path: "/v1/dictionaries/:name",
    summary: "Add, remove or revert entries, and check the queue again. Held drafts that this clears go out.",
    role: "owner",
    body: api.dictionaryChange,
    answer: api.dictionaryResult,
    async handle(call) {
      const { gate, actor, params, body } = call;
      const shop = shopOf(gate, actor, body.shop);
      return answer(call, shop, { ...(await readTyped(gate, shop, nameIn(params), body)), preview: body.preview });
    },
  }),
  route({
    method: "post",
    path: "/v1/dictionaries/:name/upload",
    summary: "Add a spreadsheet's rows, and check the queue again. Held drafts that this clears go out.",
    role: "owner",
    upload: MAX_FILE_BYTES,
    query: api.uploadQuery,
    answer: api.dictionaryResult,
    async handle(call) {
      const { gate, actor, params, query, request, language } = call;
      const shop = shopOf(gate, actor, query.shop);
      const file = { name: query.fileName, bytes: request.body ?? Buffer.alloc(0) };
      const { add, warnings } = await readUpload(gate, shop, nameIn(params), file, language);
      return answer(call, shop, { add, preview: query.preview }, warnings);
    },
  }),
];
