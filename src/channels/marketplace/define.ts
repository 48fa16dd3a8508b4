import { z } from "zod";
import { type Field, InputError } from "../../check/types.js";
import type { Background, Channel, Message, Outgoing, Request } from "../channel.js";
import { MarketplaceConnection } from "./connection.js";
import type { CommonSettings, Intent, Marketplace, Operation } from "./marketplace.js";
import { textOf } from "./sighting.js";

export interface MarketplaceChannel extends Channel {
  readonly marketplace: Marketplace;
}

export const isMarketplace = (channel: Channel): channel is MarketplaceChannel => "marketplace" in channel;

const invalid = (field: string, problem: string): InputError =>
  new InputError("input.invalid", field, `${field}: ${problem}`);

const idText = z.union([z.string(), z.int(), z.bigint()], { error: "is required" }).transform(String);
export const textId = idText.pipe(z.string().regex(/^[^\p{Cc}]{1,512}$/u, "expected 1 to 512 characters"));
/** With no leading zeros, so that one review has one spelling. */
export const numberId = idText.pipe(z.string().regex(/^[1-9]\d{0,19}$/, "expected a positive whole number"));

/** Checks a target and a text against their operation. Throws `InputError`. */
export function messageOf({ name, operations }: Marketplace, intent: Intent): Message {
  const { operation, text, attachments = [] } = intent;
  if (!Object.hasOwn(operations, operation))
    throw invalid("operation", `${name} takes ${Object.keys(operations).join(", ")}`);
  const rules = operations[operation] as Operation;

  const parsed = rules.target.safeParse(intent.target);
  if (!parsed.success) {
    const issue = parsed.error.issues[0] as z.core.$ZodIssue;
    if (issue.code !== "unrecognized_keys") throw invalid(`target.${issue.path.join(".")}`, issue.message);
    throw invalid(`target.${issue.keys[0]}`, `${operation} takes no such id`);
  }
  const target = Object.fromEntries(Object.entries(parsed.data).filter(([, id]) => id)) as Record<string, string>;

  if (attachments.some(({ size }) => size === 0)) throw invalid("file", "is empty");
  if (attachments.length > 0 && !text) return { operation, target, payload: {} };
  if (!rules.text) throw invalid("operation", `${operation} needs a file, which only the gateway takes`);
  if (typeof text !== "string" || !/\S/.test(text)) throw invalid("text", "is required");
  return { operation, target, payload: { text } };
}

function compose(marketplace: Marketplace, { operation, target, text, format, payload = {} }: Request): Message {
  if (format !== undefined && format !== "plain")
    throw invalid("format", "a marketplace shows its text as it is, so only plain is possible");
  const extra = Object.keys(payload).find((key) => key !== "text" || text !== undefined);
  if (extra !== undefined) throw invalid(`payload.${extra}`, "a marketplace takes one text and nothing else");

  const implied = Object.entries(marketplace.operations).find(([, { about }]) => about && `${about}Id` in target);
  const name = operation ?? implied?.[0];
  if (name === undefined) throw invalid("target", "expected reviewId, questionId or chatId");
  return messageOf(marketplace, { operation: name, target, text: text ?? payload.text });
}

function fields({ text: rules }: Operation, message: Outgoing): Field[] {
  const found: Field[] = [];
  if (rules && message.payload.text !== undefined) {
    const { min = 1, max, noOutsideLinks } = rules;
    const text = textOf(message);
    found.push({ name: "text", type: "text", text, maxLength: max, ...(noOutsideLinks && { noOutsideLinks }) });
    if (text.length < 2 * min && [...text].length < min) {
      const wording = {
        ru: `Площадка не принимает текст короче ${min} символов.`,
        en: `The platform takes no text shorter than ${min} characters.`,
      };
      found.push({ name: "length", type: "problem", kind: "rule", code: "rule.too-short", wording });
    }
  }
  for (const [index, { sha256, fileName }] of message.attachments.entries()) {
    // The buyer sees a file's name too.
    found.push({ name: `files.${index}`, type: "media", sha256 });
    found.push({ name: `files.${index}.name`, type: "text", text: fileName });
  }
  return found;
}

/** The slot of a review or question. A buyer's edit opens a new one, and so does each comment under it. */
export const slotOf = (id: string | undefined, { facts }: Background, parentId?: string): string =>
  JSON.stringify([id, facts?.revision ?? 0, parentId]);

export function defineMarketplace<Settings extends CommonSettings>(
  description: Marketplace<Settings>,
): MarketplaceChannel {
  const marketplace = description as Marketplace;
  const operationOf = ({ operation }: Message): Operation => marketplace.operations[operation] as Operation;
  return {
    name: marketplace.name,
    marketplace,
    platform: {
      settings: marketplace.settings,
      secrets: (settings) => marketplace.secrets(settings as Settings),
      connect: (settings, context) => new MarketplaceConnection(marketplace, settings as Settings, context),
    },
    compose: (request) => compose(marketplace, request),
    fields: (message) => fields(operationOf(message), message),
    slot(message): string | undefined {
      const { slot, about } = operationOf(message);
      return slot && slotOf(message.target[`${about}Id`], message, message.target.parentId);
    },
    outdates(message): string[] {
      const { slot, about } = operationOf(message);
      const { target, facts } = message;
      if (!slot || target.parentId) return [];
      return Array.from({ length: Number(facts?.revisions ?? 0) }, (_, revision) => revision)
        .filter((revision) => revision !== facts?.revision)
        .map((revision) => slotOf(target[`${about}Id`], { facts: { revision } }));
    },
    lane: ({ target }) => target.chatId,
  };
}
