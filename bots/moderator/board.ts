import { ApiError, type Draft, type ModerationClient, type Queue, type QueueItem } from "replywall/client";
import { TelegramError } from "telegraf";
import { drawCard, type View } from "./card.js";
import { type Chat, Rate } from "./chat.js";
import { drawDigest } from "./reports.js";
import type { Card, State } from "./state.js";
import type { Voice } from "./words.js";

const ROWS_PER_LOOK = 100;
const CARDS_ON_REQUEST = 5;
const SOURCE_LENGTH = 2_000;
const DIGESTS_PER_MINUTE = 4;
/** An edit rings nobody's phone, so news after this long gets a new digest. */
const DIGEST_QUIET_MS = 15 * 60_000;
const FOLLOW_MS = 2 * 24 * 60 * 60_000;
const FINAL: readonly Draft["status"][] = ["published", "rejected", "superseded", "expired"];

const isWaiting = ({ status }: Draft): boolean => status === "held" || status === "unknown";

/** A draft or a shop that is gone must not hold up the other cards. */
function unlessRefused(error: unknown): undefined {
  if (!(error instanceof ApiError && (error.status === 403 || error.status === 404))) throw error;
}

function rowOf({ id, group, channel, status, version }: Draft): string {
  if (status === "unknown") return `${id} ${version} unknown`;
  return group && channel !== "action" ? `${group} ${channel}` : id;
}

const drawnFrom = ({ draft, size, group }: QueueItem): string =>
  [draft.status, draft.version, size, group?.upTo].join();

export interface BoardParts {
  api: ModerationClient;
  chat: Chat;
  voice: Voice;
  state: State;
  save(): void;
  cardsPerMinute: number;
}

/** Keeps the staff chat in step with the queue. Its methods must be called one at a time. */
export class Board {
  private readonly cardRate: Rate;
  private readonly digestRate = new Rate(DIGESTS_PER_MINUTE);
  private queue: Queue | undefined;
  /** When the newest draft was made, read just before `queue`, whose one page may not reach it. */
  private newest = "";
  /** The open cards have been compared with `queue`. */
  private settled = false;

  constructor(private readonly parts: BoardParts) {
    this.cardRate = new Rate(parts.cardsPerMinute);
  }

  cardAt(messageId: number): Card | undefined {
    return this.parts.state.cards.find(
      (card) => card.messageId === messageId || card.proposal?.messageId === messageId,
    );
  }

  async sync(): Promise<void> {
    const { chat, state } = this.parts;
    const queue = await this.look();
    for (const card of state.cards.filter(({ closedAt }) => closedAt === undefined && !this.settled)) {
      if (!chat.hasRoom) return;
      await this.redraw(card, queue);
    }
    this.settled = true;
    await this.announce(queue);
    for (const card of state.cards.filter(
      ({ closedAt, lookAt = 0 }) => closedAt !== undefined && lookAt <= Date.now(),
    )) {
      if (chat.hasRoom) await this.redraw(card, queue);
    }
  }

  /** Redraws a card at once, for the person who has just used it. */
  async refresh(card: Card): Promise<void> {
    await this.redraw(card, await this.look());
  }

  /** Posts cards for the most urgent rows that have none. Returns how many. */
  async showMore(): Promise<number> {
    const items = this.withoutCard(await this.look()).slice(0, CARDS_ON_REQUEST);
    for (const item of items) await this.post(item);
    return items.length;
  }

  private async look(): Promise<Queue> {
    const { api } = this.parts;
    if (this.queue && (await api.queueSummary()).revision === this.queue.summary.revision) return this.queue;
    this.newest = (await api.drafts({ limit: 1 })).items[0]?.createdAt ?? "";
    this.queue = await api.queue({ limit: ROWS_PER_LOOK });
    this.settled = false;
    return this.queue;
  }

  private withoutCard({ items }: Queue): QueueItem[] {
    const open = new Set(this.parts.state.cards.flatMap(({ closedAt, row }) => (closedAt === undefined ? [row] : [])));
    return items.filter(({ draft }) => !open.has(rowOf(draft)));
  }

  private async view(item: QueueItem): Promise<View> {
    const { api, voice } = this.parts;
    const offered = item.draft.status === "held" ? await api.fixes(item.draft.id).catch(unlessRefused) : undefined;
    const fixes = offered?.draft.version === item.draft.version ? offered.fixes : [];
    // Buyers paste their own card numbers, which the card has to mask as well.
    const text = item.draft.source?.slice(0, SOURCE_LENGTH).toWellFormed() ?? "";
    const checked = text
      ? await api.check({ channel: "web", shop: item.draft.shop, text }).catch(unlessRefused)
      : undefined;
    return drawCard(voice, {
      ...item,
      fixes,
      source: { text: checked ? text : "", findings: checked?.findings ?? [] },
    });
  }

  private async post(item: QueueItem): Promise<void> {
    const { chat, state, save } = this.parts;
    const row = rowOf(item.draft);
    const view = await this.view(item);
    // Saved first: after a crash here the draft is counted in the digest, and not posted twice.
    state.announced.push(row);
    save();
    try {
      const messageId = await chat.post(view);
      // A draft that has come back to the queue leaves its old card behind.
      state.cards = state.cards.filter(({ draftId }) => draftId !== item.draft.id);
      state.cards.push({
        messageId,
        draftId: item.draft.id,
        row,
        group: item.group,
        size: item.size,
        drawn: drawnFrom(item),
      });
    } catch (error) {
      // A card that Telegram will never take stays with the digest, and does not block those behind it.
      const hopeless = error instanceof TelegramError && error.code === 400 && !/chat/i.test(error.description);
      if (!hopeless) state.announced.pop();
      throw error;
    } finally {
      save();
    }
  }

  private async redraw(card: Card, queue: Queue): Promise<void> {
    const { api, chat, state, save } = this.parts;
    const draft =
      queue.items.find((item) => item.draft.id === card.draftId)?.draft ??
      (await api.draft(card.draftId).catch(unlessRefused));
    let keep = false;
    if (draft) {
      const row = isWaiting(draft) ? queue.items.find((item) => rowOf(item.draft) === rowOf(draft)) : undefined;
      const item = { draft, size: row?.size ?? 1, group: row?.group };
      const same = card.drawn === drawnFrom(item);
      if (same && isWaiting(draft)) return;
      keep = same || (await chat.edit(card.messageId, await this.view(item)));
      Object.assign(card, { size: item.size, group: item.group, drawn: drawnFrom(item) });
      if (isWaiting(draft)) Object.assign(card, { row: rowOf(draft), closedAt: undefined, lookAt: undefined });
      else {
        // What is left of its group deserves a card of its own.
        if (card.closedAt === undefined) state.announced = state.announced.filter((known) => known !== card.row);
        const closedAt = card.closedAt ?? Date.now();
        const age = Date.now() - closedAt;
        Object.assign(card, { closedAt, lookAt: Date.now() + age / 4, proposal: undefined });
        keep &&= age < FOLLOW_MS && !FINAL.includes(draft.status);
        if (same && keep) return;
      }
    }
    if (!keep) state.cards = state.cards.filter((other) => other !== card);
    save();
  }

  private async announce(queue: Queue): Promise<void> {
    const { chat, state, save } = this.parts;
    const known = new Set(state.announced);
    const news = this.withoutCard(queue).filter(
      ({ draft }) => !known.has(rowOf(draft)) && draft.updatedAt > (state.newsAfter ?? ""),
    );
    const burst = news.length > this.cardRate.left;
    for (const item of burst ? [] : news) {
      if (!chat.hasRoom) return;
      this.cardRate.spend();
      await this.post(item);
    }
    if (!(await this.updateDigest(queue, burst))) return;

    const announced = queue.items.map(({ draft }) => rowOf(draft));
    const times = [state.newsAfter ?? "", this.newest, ...queue.items.map(({ draft }) => draft.updatedAt)];
    const newsAfter = queue.next === null ? undefined : times.sort().at(-1);
    if (announced.join() === state.announced.join() && newsAfter === state.newsAfter) return;
    Object.assign(state, { announced, newsAfter });
    save();
  }

  /** Returns false if it has to wait for room. */
  private async updateDigest(queue: Queue, news: boolean): Promise<boolean> {
    const { chat, voice, state, save } = this.parts;
    const { held, unknown } = queue.summary;
    const bare = this.withoutCard(queue).reduce((sum, { size }) => sum + size, 0);
    const beyondPage = queue.next === null ? 0 : held + unknown - queue.items.reduce((sum, { size }) => sum + size, 0);
    const count = bare + beyondPage;
    const view = drawDigest(voice, queue.summary, count);
    const { digest } = state;
    if (digest ? digest.drawn === view.text.text : count <= 0) return true;
    // A count that keeps moving is redrawn seldom, and leaves the chat's allowance to the cards.
    if (!chat.hasRoom || (digest && count > 0 && this.digestRate.left <= 0)) return false;
    this.digestRate.spend();

    const quiet = digest && !(news && Date.now() - digest.postedAt > DIGEST_QUIET_MS);
    if (quiet && (await chat.edit(digest.messageId, view))) digest.drawn = view.text.text;
    else if (count > 0)
      state.digest = { messageId: await chat.post(view), postedAt: Date.now(), drawn: view.text.text };
    if (count <= 0) state.digest = undefined;
    save();
    return true;
  }
}
