import { z } from "zod";
import { TOOL_NAME, TRUST_LEVELS } from "../actions/scenarios.js";
import { CHANNELS, FORMATS, KINDS, LANGUAGES } from "../check/types.js";
import { type JsonObject, MAX_JSON_DEPTH, nestsTooDeep } from "../json.js";
import { STATUSES } from "../store/schema.js";

/** Clients such as Python's send null for what they leave out. */
export function optional<T extends z.ZodType>(
  schema: T,
): z.ZodOptional<z.ZodPipe<z.ZodNullable<T>, z.ZodTransform<z.output<T> | undefined>>> {
  return schema
    .nullable()
    .transform((value) => (value ?? undefined) as z.output<T> | undefined)
    .optional() as never;
}

/** Any but a control character, spelt as ranges: patterns go into the OpenAPI document, and Python's `re` has no `\p`. */
export const PRINTABLE = "[^\\x00-\\x1f\\x7f-\\x9f]";

export const draftChannel = z.enum([...CHANNELS, "action"]);
export const time = z.iso.datetime({ offset: true });
export const shopName = z.string().max(64).describe("Needed only by a key or person with several shops.");

const jsonObject = z
  .record(z.string(), z.unknown())
  .refine((value) => !nestsTooDeep(value), `may nest at most ${MAX_JSON_DEPTH} levels deep`)
  .transform((value) => value as JsonObject);
const reason = optional(z.string().max(2_000));
const version = z.int().positive().describe("The version that the person saw.");
const platformId = z
  .union([z.string().regex(new RegExp(`^${PRINTABLE}{1,512}$`, "u")), z.int()], {
    error: "expected a string (an id past 2^53 loses digits as a number)",
  })
  .transform(String);

export const finding = z
  .object({
    id: z.string().describe("Names it in `waive`."),
    kind: z.enum(KINDS),
    code: z.string(),
    field: z.string().optional(),
    start: z.int(),
    end: z.int(),
    text: z.string(),
    message: z.string(),
    value: z.string().optional().describe("The offending thing as a dictionary would list it."),
    target: z.string().optional().describe("Where a link or image really leads."),
    waived: z.boolean().optional(),
  })
  .meta({ id: "Finding" });

export const checkRequest = z.object({
  channel: z.enum(CHANNELS),
  text: z.string(),
  format: optional(z.enum(FORMATS)),
  source: optional(z.string()),
  language: optional(z.enum(LANGUAGES)),
  shop: optional(shopName),
});

export const verdict = z.object({ action: z.enum(["pass", "hold"]), findings: z.array(finding) });

const subject = z.object({
  product: optional(z.string().max(1_000)),
  rating: optional(z.int().min(1).max(5)),
  author: optional(z.string().max(500)),
});

const targetKey = (description: string): object => ({ type: ["string", "integer"], description });

export const draftRequest = z.strictObject({
  channel: z.enum(CHANNELS),
  target: z
    .record(z.string().max(64), platformId)
    .default({})
    .meta({
      description: "Usually one of these keys. The `web` channel takes any.",
      properties: {
        reviewId: targetKey("The review to reply to."),
        questionId: targetKey("The question to answer."),
        chatId: targetKey("The chat to write in."),
      },
    }),
  text: optional(z.string().regex(/\S/, "must not be empty")),
  format: optional(z.enum(FORMATS)),
  source: optional(z.string()).describe("The buyer's words that the draft answers."),
  operation: optional(z.string().regex(TOOL_NAME)).describe("By default, the one that `target` implies."),
  payload: optional(jsonObject).describe("The operation's full payload, where `text` is not enough."),
  subject: optional(subject).describe("Shown on the moderator's card."),
  deadline: optional(time).describe("It expires if it has not gone out by then."),
  ask: optional(z.boolean()).describe("Hold it for a person even if it passes."),
  shop: optional(shopName),
});

export const actionRequest = z.strictObject({
  tool: z
    .string()
    .min(1)
    .max(200)
    .regex(new RegExp(`^${PRINTABLE}*$`, "u")),
  params: jsonObject.default({}).describe("From the model."),
  context: jsonObject.default({}).describe("From the application's authenticated state, never from the model."),
  promptedBy: optional(z.enum(TRUST_LEVELS)).describe("The least trusted source that the model had read."),
  hops: optional(z.int().min(0)).describe("How many agents passed the request on."),
  source: optional(z.string()).describe("The customer's words, for the moderator's card."),
  shop: optional(shopName),
});

const field = z.object({
  name: z.string(),
  type: z.enum(["text", "url", "contact", "media", "problem"]),
  text: z.string().describe("The text, address, contact, or file's name or id."),
  format: z.enum(FORMATS).optional(),
  maxLength: z.int().optional(),
  editable: z.boolean(),
});

export const draft = z
  .object({
    id: z.string(),
    version: z.int(),
    status: z.enum(STATUSES),
    text: z.string().describe("The first text field."),
    findings: z.array(finding),
    shop: z.string(),
    channel: draftChannel,
    operation: z.string(),
    target: z.record(z.string(), z.string()),
    payload: z.record(z.string(), z.unknown()).describe("What goes out; for an action, the tool's parameters."),
    fields: z.array(field),
    attachments: z
      .array(
        z.object({
          name: z.string(),
          fileName: z.string(),
          contentType: z.string(),
          size: z.int(),
          sha256: z.string(),
        }),
      )
      .readonly(),
    context: z.record(z.string(), z.unknown()).optional().describe("An action's trusted context."),
    source: z.string().optional(),
    subject: z
      .object({ product: z.string().optional(), rating: z.number().optional(), author: z.string().optional() })
      .optional(),
    verdict: z.enum(["pass", "hold", "watch"]).describe("`watch` is a hold that watch mode let through."),
    group: z.string().optional().describe("Equal for drafts that are held for the same values."),
    chat: z.boolean().describe("A customer is waiting in a chat."),
    createdAt: time,
    updatedAt: time,
    deadline: time.optional(),
    notBefore: time.optional(),
    decidedBy: z.string().optional(),
    decidedAt: time.optional(),
    edited: z.boolean(),
    approvers: z.int().optional().describe("How many different people must approve it."),
    approvals: z.array(z.string()).readonly().optional(),
    claim: z.int().optional().describe("Names the claim in force, while it is `sending`."),
    remoteId: z.string().optional(),
    note: z.string().optional().describe("Why it was refused, put off or left in doubt."),
    erased: z.boolean().optional().describe("Its texts are past the retention period."),
  })
  .meta({ id: "Draft" });

export const draftPage = z.object({ items: z.array(draft), next: z.string().nullable() });

export const pageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(1_000).default(100),
  after: z
    .string()
    .regex(/^[\da-f]{26}\.\d{1,15}$/, "expected the `next` of the page before")
    .optional(),
});

export const draftQuery = pageQuery.extend({
  status: z
    .string()
    .transform((list) => list.split(","))
    .pipe(z.array(z.enum(STATUSES)))
    .optional()
    .describe("One, or several with commas."),
  shop: shopName.optional(),
  channel: draftChannel.optional(),
  reason: z.enum(KINDS).optional(),
  group: z
    .string()
    .regex(/^[\w-]{1,64}$/)
    .optional(),
});

export const edits = z.strictObject({
  text: optional(z.string()).describe("The first text field's new text."),
  fields: optional(z.record(z.string(), z.string())).describe("New texts by field name."),
});

export const decision = z.strictObject({ version, reason });

export const approval = decision.extend({
  ...edits.shape,
  waive: optional(z.array(z.union([z.string(), z.looseObject({ id: z.string() }).transform(({ id }) => id)]))).describe(
    "Findings to let through: each an id, a code, or the finding itself.",
  ),
  addMedia: optional(z.boolean()).describe("Add the waived files to the `media` dictionary."),
});

export const settlement = decision.extend({ as: z.enum(["sent", "resend"]) });

export const outcome = z.strictObject({
  outcome: z.enum(["sent", "refused", "retry", "unknown"]).describe("`retry`: it provably did not go out."),
  claim: optional(z.int()).describe("From the claim's answer. `retry` needs it."),
  remoteId: optional(platformId),
  reason,
});

export const freezeRequest = z.strictObject({
  frozen: z.boolean(),
  shop: optional(z.string().max(64)).describe("By default, every shop of the key or person."),
  channel: optional(draftChannel),
});

export const freezeState = z.object({
  frozen: z.boolean().describe("Whether anything is frozen."),
  freezes: z.array(
    z.object({ shop: z.string().optional(), channel: draftChannel.optional(), by: z.string(), at: time }),
  ),
});

export type Finding = z.output<typeof finding>;
export type Verdict = z.output<typeof verdict>;
export type Draft = z.output<typeof draft>;
export type DraftPage = z.output<typeof draftPage>;
export type FreezeState = z.output<typeof freezeState>;
export type CheckRequest = z.input<typeof checkRequest>;
export type DraftRequest = z.input<typeof draftRequest>;
export type ActionRequest = z.input<typeof actionRequest>;
export type DraftQuery = z.input<typeof draftQuery>;
export type Edits = z.input<typeof edits>;
export type Decision = z.input<typeof decision>;
export type Approval = z.input<typeof approval>;
export type Settlement = z.input<typeof settlement>;
export type Outcome = z.input<typeof outcome>;
export type FreezeRequest = z.input<typeof freezeRequest>;
