import { setTimeout as sleep } from "node:timers/promises";
import { ApiError, type Client, type Finding, type Unanswered, type UnansweredList } from "replywall/client";
import type { Feedback, Model } from "./model.js";
import type { ShopSettings } from "./settings.js";
import { fillTemplate } from "./templates.js";

/** One shop's reviews, or its questions, on one marketplace. */
export interface Desk extends UnansweredList {
  shop: string;
  settings: ShopSettings;
  client: Client;
  model: Model | undefined;
}

export interface Answer extends Feedback {
  /** `taken`: somebody else answered first. */
  outcome: "passed" | "held" | "taken";
}

export type Write = (feedback?: Feedback) => Promise<string>;

const PATIENCE_MS = 60_000;
const MAX_TRIES = 4;

/** Waits out a request limit that will lift soon. */
export async function patiently<T>(call: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await call();
    } catch (error) {
      const waitMs = error instanceof ApiError && error.status === 429 ? error.retryAfterMs : undefined;
      if (waitMs === undefined || waitMs > PATIENCE_MS || tries === MAX_TRIES) throw error;
      await sleep(waitMs);
    }
  }
}

export const idOf = ({ target }: Unanswered): string => Object.values(target).join();

/** A rating that has templates gets one, and the model writes the rest. Undefined if nothing can. */
export function writerOf({ kind, settings, model }: Desk, item: Unanswered): Write | undefined {
  const signed = (text: string): string => (settings.signature ? `${text}\n${settings.signature}` : text);
  const templates = kind === "review" ? settings.templates.get(item.subject.rating ?? 0) : undefined;
  // The buyer's name is all that can change in a template, so its redraft goes without.
  if (templates)
    return async (feedback) => signed(fillTemplate(templates, idOf(item), feedback ? undefined : item.subject.author));
  return model && (async (feedback) => signed(await model(kind, item, settings.instructions, feedback)));
}

const needsPerson = ({ kind, settings }: Desk, { subject }: Unanswered): boolean =>
  kind === "question" ? settings.questions === "ask" : settings.askUpTo >= (subject.rating ?? 1);

const faults = (findings: readonly Finding[]): Finding[] => findings.filter(({ code }) => code !== "rule.asked");

/** Drafts, redrafts once if that would be held, and submits. A dry run stops before submitting. */
export async function answer(desk: Desk, item: Unanswered, write: Write, dryRun: boolean): Promise<Answer> {
  const { client, shop, channel } = desk;
  const { target, source, subject } = item;
  const ask = needsPerson(desk, item);
  let redrafted = false;

  const check = async (text: string): Promise<Answer> => {
    const { action, findings } = await patiently(() => client.check({ shop, channel, text, source }));
    return { text, findings, outcome: action === "hold" || ask ? "held" : "passed" };
  };
  const submit = async (text: string): Promise<Answer> => {
    try {
      const { status, findings } = await patiently(() =>
        client.submit({ shop, channel, target, text, source, subject, ask }),
      );
      return { text, findings: faults(findings), outcome: status === "held" ? "held" : "passed" };
    } catch (error) {
      if (error instanceof ApiError && error.code === "draft.slot-taken")
        return { text, findings: [], outcome: "taken" };
      throw error;
    }
  };
  /** If the second try fails, the first goes to a person as it is. */
  const redraft = (held: Answer): Promise<string> => {
    redrafted = true;
    return write(held).catch(() => held.text);
  };

  // Checking first keeps a draft that is about to be rewritten out of the moderators' queue.
  const first = await check(await write());
  const text = first.findings.length > 0 ? await redraft(first) : first.text;
  if (dryRun) return redrafted ? check(text) : first;
  const submitted = await submit(text);
  // An operation can have rules of its own, which only a submission meets. The redraft then supersedes it.
  if (redrafted || submitted.outcome !== "held" || submitted.findings.length === 0) return submitted;
  return submit(await redraft(submitted));
}
