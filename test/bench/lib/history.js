// Fills a database with a shop's past, quickly: rows are written in bulk, with a valid audit chain.
import { readFileSync } from "node:fs";
import { SYSTEM } from "../../../dist/src/gate/actor.js";
import { importFolder } from "../../../dist/src/gate/dictionaries/import.js";
import { channelOf } from "../../../dist/src/gate/gate.js";
import { submit } from "../../../dist/src/gate/submit.js";
import { catchUp } from "../../../dist/src/moderation/history/follower.js";
import { insertRows } from "../../../dist/src/store/transaction.js";

const DAY = 86_400_000;
const DRAFTS_PER_COMMIT = 2_000;
const CHANNELS = ["wb", "wb", "ozon", "web"];
const PEOPLE = ["day-shift", "night-shift", "owner"];
const PRODUCTS = ["Лампа AURORA X200", "Плед NORD 45", "Набор полотенец", "Ночник детский", "Кашпо керамическое"];
const REVIEWS = [
  "Всё пришло целым, упаковано хорошо. Спасибо продавцу!",
  "Цвет немного отличается от фото, но в целом довольна.",
  "Коробка помята, на плафоне трещина. Как оформить возврат?",
  "Заказываю второй раз, качество отличное, доставка быстрая.",
  "Через неделю перестал включаться. Очень расстроен.",
];

const cases = readFileSync(new URL("../../fixtures/drafts.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map(JSON.parse)
  .filter(({ format, text }) => format === "plain" && text.length < 900);

/** The same for the same number, and spread evenly over 0..size. */
const pick = (number, salt, size) => {
  const mixed = Math.imul(number + salt * 7919, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8) % size;
};

/** The order number that only the buyer of the nth past draft mentions. */
export const orderNumber = (number) => String(400_000_000 + number * 7);

function send(gate, shop, number, text, channel = CHANNELS[pick(number, 1, CHANNELS.length)]) {
  const target = channel === "web" ? {} : { reviewId: `seed-${number}` };
  return submit(gate, SYSTEM, shop, {
    channel,
    message: channelOf(channel).compose({ target, text }),
    source: REVIEWS[pick(number, 2, REVIEWS.length)],
    subject: { product: PRODUCTS[pick(number, 3, PRODUCTS.length)], rating: 1 + pick(number, 4, 5) },
  });
}

async function writePast(gate, tx, template, number, createdAt) {
  const { content, erased: _erased, ...row } = template;
  const id = (createdAt * 1024).toString(16).padStart(14, "0") + number.toString(16).padStart(12, "0");
  const draft = { ...row, id, createdAt, updatedAt: createdAt, version: 1 };
  Object.assign(draft, { slot: null, live: null, rank: null, dueAt: null, position: null, requestDigest: null });
  async function record(action, status, text, person = SYSTEM.person) {
    tx.now = draft.updatedAt;
    const entry = {
      shop: draft.shop,
      action,
      actor: { ...SYSTEM, person },
      draftId: id,
      channel: draft.channel,
      version: draft.version,
    };
    draft.lastSeq = await gate.chain.append(tx, { ...entry, status, text });
    if (text?.content) draft.contentSeq = draft.lastSeq;
    draft.status = status;
  }

  const written = { ...content, source: `${content.source} Заказ ${orderNumber(number)}.` };
  await record("submit", draft.verdict === "hold" ? "held" : "sending", { content: written });
  if (draft.verdict === "hold") {
    draft.decidedAt = draft.updatedAt += 5_000 * (1 + pick(number, 5, 40)) ** 2;
    draft.decidedBy = PEOPLE[pick(number, 6, PEOPLE.length)];
    const choice = pick(number, 7, 10);
    if (choice < 4) {
      await record("reject", "rejected", {}, draft.decidedBy);
      return draft;
    }
    draft.version++;
    draft.edited = Number(choice < 9);
    const message = draft.edited
      ? channelOf(draft.channel).compose({ target: content.target, text: "Спасибо за отзыв!" })
      : {};
    await record(
      "approve",
      "queued",
      { content: { ...written, ...message, findings: [], waived: [] } },
      draft.decidedBy,
    );
  }
  await record("outcome", pick(number, 8, 500) === 0 ? "refused" : "published");
  return draft;
}

/**
 * Gives an open gate `drafts` finished drafts over the last `days` days, one in ten of them a decided hold, and then
 * `held` that wait: a third for one expired code, a third for a phone each, the rest as the labelled cases come.
 * With `index`, the history's index is built before it returns.
 */
export async function seedHistory(gate, { drafts = 100_000, held = 5_000, days = 90, index = true } = {}) {
  const shops = [...gate.shops.values()];
  for (const shop of shops) await importFolder(gate, shop);

  // Real submissions are the models for the rest. They are made on a commit that is then rolled back.
  const templates = [];
  const undo = new Error("only for the templates");
  await gate.store
    .write(async (tx) => {
      const inside = { ...gate, store: { ...gate.store, write: (run) => run(tx) } };
      for (const [number, { text }] of cases.entries()) {
        templates.push((await send(inside, shops[number % shops.length], -1 - number, text)).draft);
      }
      throw undo;
    })
    .catch((error) => {
      if (error !== undo) throw error;
    });
  const [honest, bad] = ["pass", "hold"].map((verdict) => templates.filter((draft) => draft.verdict === verdict));

  const start = gate.now() - days * DAY;
  const gap = (days * DAY - DAY / 8) / drafts;
  for (let from = 0; from < drafts; from += DRAFTS_PER_COMMIT) {
    await gate.store.write(async (tx) => {
      const { now } = tx;
      const rows = [];
      for (let number = from; number < Math.min(drafts, from + DRAFTS_PER_COMMIT); number++) {
        const kind = pick(number, 9, 10) === 0 ? bad : honest;
        rows.push(
          await writePast(gate, tx, kind[pick(number, 10, kind.length)], number, Math.floor(start + number * gap)),
        );
      }
      tx.now = now;
      await insertRows(tx.writing(), "drafts", rows);
    });
  }

  const waiting = (number) => {
    const shop = shops[number % shops.length];
    if (number % 3 === 0)
      return send(gate, shop, number, "Спасибо за отзыв! Дарим скидку 20% по промокоду LETO20. Ждём вас снова.");
    if (number % 3 === 1)
      return send(
        gate,
        shop,
        number,
        `Нам очень жаль. Позвоните по телефону +7 916 ${1_000_000 + number}, и мы всё исправим.`,
      );
    const { shop: name, channel, content } = bad[pick(number, 11, bad.length)];
    return send(gate, gate.shops.get(name), number, channelOf(channel).fields(content)[0].text, channel);
  };
  for (let from = 0; from < held; from += 250) {
    await Promise.all(Array.from({ length: Math.min(250, held - from) }, (_, offset) => waiting(from + offset)));
  }
  if (index) await catchUp(gate, 2_000);
}
