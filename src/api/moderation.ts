import { z } from "zod";
import { DICTIONARIES } from "../check/snapshot.js";
import { CHANNELS, KINDS, LANGUAGES } from "../check/types.js";
import { STATUSES } from "../store/schema.js";
import { draft, draftChannel, draftQuery, finding, optional, pageQuery, shopName, time } from "./drafts.js";

const day = z.iso.date().describe("A day in the shop's time zone, such as 2026-12-31.");
const counts = z.record(z.string(), z.int());
const scope = z.object({ shop: shopName.optional(), channel: draftChannel.optional() });
const words = z.string().max(200);
/** A link that a browser follows cannot set Accept-Language. */
const download = z.object({ language: z.enum(LANGUAGES).optional() });

// The queue

export const queueFilter = scope.extend({ reason: z.enum(KINDS).optional() });
export const queueQuery = queueFilter.extend(pageQuery.shape);

export const queueSummary = z.object({
  revision: z.string().describe("Changes whenever anything in the queue does, whatever the filter."),
  held: z.int(),
  unknown: z.int(),
  oldest: time.optional(),
  shops: counts.describe("Like `channels` and `reasons`, counted under the other two filters."),
  channels: counts,
  reasons: counts,
});

export const group = z
  .object({
    key: z.string().regex(/^[\w-]{1,64}$/),
    channel: z.enum(CHANNELS),
    upTo: z.int().positive().describe("Drafts that arrive or change after this point are not covered."),
  })
  .meta({ id: "Group" });

export const queueItem = z.object({
  draft: draft.describe("The most urgent of its group."),
  size: z.int(),
  group: group.optional().describe("Set when the row stands for several drafts."),
});

export const queue = z.object({ items: z.array(queueItem), next: z.string().nullable(), summary: queueSummary });

// Fixes

export const recipe = z
  .object({
    method: z.enum(["replace", "fragment", "sentence"]).describe("`replace` removes what it has nothing to put for."),
    value: z.string().optional().describe("Only the findings with this value. By default, all."),
    with: z.record(z.string(), z.string()).optional().describe("For `replace`: what to put in, by a finding's value."),
  })
  .meta({ id: "Recipe" });

export const fix = z.object({
  label: z.string(),
  recipe: recipe.describe("Repeats this fix on a group."),
  resolves: z.array(z.string()).describe("The ids of the findings that it deals with."),
  all: z.boolean().describe("It deals with every finding that an edit can."),
  text: z.string().describe("The first text field afterwards."),
  fields: z
    .record(z.string(), z.string())
    .describe("Every text that differs from the stored draft: send it to approve."),
  findings: z.array(finding).describe("What remains afterwards."),
  passes: z.boolean(),
  recommended: z
    .boolean()
    .describe("It may be preselected. Only the first can be, and never one that removes most of the reply."),
});

export const fixes = z.object({
  draft: draft.describe("With the given edits, and checked again."),
  fixes: z.array(fix).describe("Those that pass come first, the best at the top."),
  listable: z
    .array(z.object({ finding: z.string(), dictionary: z.enum(DICTIONARIES), value: z.string() }))
    .describe("The dictionary rows that would allow findings."),
});

export const groupDecision = z
  .strictObject({
    group,
    decision: z.enum(["approve", "fix", "reject"]).describe("`approve` waives the findings that the group shares."),
    recipe: optional(recipe),
    reason: optional(z.string().max(2_000)),
  })
  .refine(({ decision, recipe }) => (decision === "fix") === (recipe !== undefined), {
    path: ["recipe"],
    error: 'goes with the decision "fix", and only with it',
  });

export const groupResult = z.object({
  decided: z.int(),
  results: z.array(
    z.object({
      id: z.string(),
      status: z.enum(STATUSES),
      error: z.object({ code: z.string(), message: z.string() }).optional().describe("Why it was left as it was."),
    }),
  ),
});

// History

export const historyFilter = queueFilter.extend({
  q: words.optional().describe("Beginnings of words, a phone, a code or a draft's id. All must match."),
  status: draftQuery.shape.status,
  verdict: z.enum(["pass", "hold", "watch"]).optional(),
  person: words.optional().describe("Who decided."),
  from: day.optional(),
  to: day.optional().describe("The last day, included."),
});
export const historyQuery = historyFilter.extend({
  limit: pageQuery.shape.limit,
  after: z
    .string()
    .regex(/^\d{1,16}$/, "expected the `next` of the page before")
    .optional(),
});
export const historyExport = historyFilter.extend(download.shape);

export const history = z.object({
  items: z.array(draft),
  next: z.string().nullable(),
  behind: z.boolean().describe("The index is still being built, so the newest changes are missing."),
});

export const trailStep = z.object({
  seq: z.int(),
  at: time,
  action: z.string(),
  status: z.enum(STATUSES).optional(),
  version: z.int().optional(),
  person: z.string().optional(),
  credential: z.string().optional(),
  dictionaries: z.string().optional(),
  content: draft.pick({ text: true, fields: true, findings: true }).optional().describe("Set for a new version."),
  reason: z.string().optional(),
  note: z.string().optional(),
  details: z.record(z.string(), z.unknown()).optional().describe("The rest of the entry, such as a platform's answer."),
  erased: z.boolean().optional(),
});

export const trail = z.object({ draft, steps: z.array(trailStep) });

// The dashboard

export const dashboardQuery = scope.extend({
  days: z.coerce.number().int().min(1).max(366).default(30).describe("Counting today."),
});

const verdicts = z.object({ passed: z.int(), held: z.int(), watched: z.int() });

export const dashboard = z.object({
  days: z.array(verdicts.extend({ day })).describe("Oldest first, with no gaps."),
  totals: verdicts,
  reasons: z.array(z.object({ kind: z.enum(KINDS), count: z.int(), unchanged: z.int() })).describe("Commonest first."),
  decisions: z.object({ unchanged: z.int(), edited: z.int(), rejected: z.int() }).describe("People's, on holds."),
  falseHoldRate: z.number().nullable().describe("Of the decided holds that the check made, those approved unchanged."),
  timeToDecision: z.object({ medianMs: z.number(), p90Ms: z.number() }).nullable().describe("To within a tenth."),
  behind: history.shape.behind,
});

// Dictionaries

export const dictionaryName = z.enum(DICTIONARIES);
export const shopQuery = z.object({ shop: shopName.optional() });

export const dictionaryOverview = z.object({
  shop: z.string(),
  version: z.string(),
  problem: z.string().optional().describe("Why the folder as it stands could not be imported."),
  dictionaries: z.array(z.object({ name: dictionaryName, size: z.int(), edits: z.int() })),
});

export const dictionaryQuery = shopQuery.extend({
  q: words.optional(),
  limit: pageQuery.shape.limit,
  offset: z.coerce.number().int().min(0).default(0),
});

export const dictionaryRow = z.object({
  value: z.string(),
  channels: z.array(z.enum(CHANNELS)).readonly().optional(),
  validFrom: day.optional(),
  validUntil: day.optional().describe("The last day, included."),
  discount: z.string().optional(),
  state: z.enum(["valid", "expired", "not-started", "removed"]),
  edit: z.object({ person: z.string(), at: time }).optional().describe("Set for a change that `revert` can undo."),
});

export const dictionaryPage = z.object({
  items: z.array(dictionaryRow).describe("The console's changes come first."),
  total: z.int(),
});

const cell = z.string().max(2_000);
const values = optional(z.array(cell).max(1_000));

export const typedRow = z
  .strictObject({
    value: cell.regex(/\S/, "must not be empty"),
    channels: optional(z.array(z.enum(CHANNELS))),
    validFrom: optional(cell),
    validUntil: optional(cell),
    discount: optional(cell),
  })
  .describe("Each part as it would be typed in a spreadsheet.");

export const dictionaryChange = z.strictObject({
  shop: optional(shopName),
  add: optional(z.array(typedRow).max(1_000)),
  remove: values,
  revert: values.describe("Values for which the folder should speak again."),
  preview: optional(z.boolean()).describe("Change nothing, and say what would flip."),
});

export const uploadQuery = shopQuery.extend({
  fileName: words.describe("Its ending says how to read it: .xlsx, .csv, .tsv or .txt."),
  preview: z.stringbool().optional(),
});

const flip = z.object({
  id: z.string(),
  createdAt: time,
  channel: draftChannel,
  status: z.enum(STATUSES),
  text: z.string(),
  becomes: z.enum(["pass", "hold"]),
  findings: z.array(finding).describe("Those that would go, or those that would appear."),
});

export const replay = z.object({
  checked: z.int(),
  complete: z.boolean().describe("False when there are older drafts that were not checked."),
  wouldPass: z.int(),
  wouldHold: z.int(),
  wouldSend: z.int().describe("Of `wouldPass`, those that are held now and would go out."),
  flips: z.array(flip).describe("The first examples of each direction."),
});

export const dictionaryResult = z.object({
  values: z.array(z.string()).describe("The first of the added values, as they are listed."),
  added: z.int(),
  warnings: z.array(z.string()),
  cleared: z.int().describe("Held drafts that went out."),
  changed: z.int().describe("Held drafts whose findings changed."),
  replay: replay.optional().describe("Set for a preview."),
});

// The moderators' bot

export const botCheck = z.object({ usedByShop: z.boolean() });

export type QueueFilter = z.input<typeof queueFilter>;
export type QueueQuery = z.input<typeof queueQuery>;
export type QueueSummary = z.output<typeof queueSummary>;
export type Queue = z.output<typeof queue>;
export type QueueItem = z.output<typeof queueItem>;
export type Group = z.output<typeof group>;
export type GroupDecision = z.input<typeof groupDecision>;
export type GroupResult = z.output<typeof groupResult>;
export type Recipe = z.output<typeof recipe>;
export type Fix = z.output<typeof fix>;
export type Fixes = z.output<typeof fixes>;
export type HistoryFilter = z.input<typeof historyFilter>;
export type HistoryQuery = z.input<typeof historyQuery>;
export type History = z.output<typeof history>;
export type TrailStep = z.output<typeof trailStep>;
export type Trail = z.output<typeof trail>;
export type DashboardQuery = z.input<typeof dashboardQuery>;
export type Dashboard = z.output<typeof dashboard>;
export type DictionaryOverview = z.output<typeof dictionaryOverview>;
export type DictionaryQuery = z.input<typeof dictionaryQuery>;
export type DictionaryRow = z.output<typeof dictionaryRow>;
export type DictionaryPage = z.output<typeof dictionaryPage>;
export type TypedRow = z.input<typeof typedRow>;
export type DictionaryChange = z.input<typeof dictionaryChange>;
export type DictionaryResult = z.output<typeof dictionaryResult>;
export type Replay = z.output<typeof replay>;
