import { z } from "zod";
import { CHANNELS } from "../check/types.js";
import { PRINTABLE, shopName } from "./drafts.js";

const list = z.object({ channel: z.enum(CHANNELS), kind: z.enum(["review", "question"]) });

export const shopQuery = z.object({ shop: shopName.optional() });

export const unansweredLists = z.object({ items: z.array(list) });

export const unansweredQuery = list.extend({
  ...shopQuery.shape,
  after: z
    .string()
    .regex(new RegExp(`^\\d{1,2}\\.${PRINTABLE}{0,1000}$`, "u"), "expected the `next` of the page before")
    .optional(),
});

const unanswered = z.object({
  target: z.record(z.string(), z.string()).describe("The `target` of a draft that answers it."),
  source: z.string().optional().describe("All that the buyer wrote, the name included."),
  subject: z.object({ product: z.string().optional(), rating: z.number().optional(), author: z.string().optional() }),
});

export const unansweredPage = z.object({
  items: z.array(unanswered),
  next: z.string().nullable().describe("A page can be empty and still have a next."),
});

export type UnansweredList = z.output<typeof list>;
export type UnansweredQuery = z.input<typeof unansweredQuery>;
export type Unanswered = z.output<typeof unanswered>;
export type UnansweredPage = z.output<typeof unansweredPage>;
