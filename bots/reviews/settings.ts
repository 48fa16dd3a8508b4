import { httpUrl } from "replywall/settings";
import { z } from "zod";
import { unknownPlaceholder } from "./templates.js";

const template = z
  .string({ error: "expected a text; put quotes round one that has a colon or begins with {" })
  .trim()
  .min(2)
  .refine((text) => unknownPlaceholder(text) === undefined, "the only placeholder is {name}, also written {имя}");

/** `5` or `1-3`, each with one text or a list, as a list of texts for each rating. */
const templates = z
  .record(
    z.string().regex(/^[1-5]( *[-–—] *[1-5])?$/, "expected a rating, such as 5, or a range, such as 1-3"),
    z.preprocess((texts) => (Array.isArray(texts) ? texts : [texts]), z.array(template).min(1)),
  )
  .transform((byRange) => {
    const byRating = new Map<number, string[]>();
    for (const [range, texts] of Object.entries(byRange)) {
      const ends = [Number(range[0]), Number(range.at(-1))];
      for (let rating = Math.min(...ends); rating <= Math.max(...ends); rating++)
        byRating.set(rating, [...(byRating.get(rating) ?? []), ...texts]);
    }
    return byRating;
  });

/** A key with nothing after it is null. */
const optionalText = z
  .string()
  .nullish()
  .transform((text) => text?.trim() ?? "");

const shop = z.strictObject({
  key: z.string().min(1),
  channels: z.array(z.string()).min(1).optional(),
  askUpTo: z.coerce.number().int().min(0).max(5).default(3),
  questions: z.enum(["answer", "ask", "skip"]).default("answer"),
  templates: templates.prefault({}),
  instructions: optionalText,
  signature: optionalText,
});

const model = z.strictObject({
  baseUrl: httpUrl,
  name: z.string().min(1),
  apiKey: z.string().min(1).optional(),
});

export const settingsSchema = z
  .strictObject({
    url: httpUrl.default("http://127.0.0.1:8080"),
    language: z.enum(["ru", "en"]).default("ru"),
    pollSeconds: z.coerce.number().positive().max(86_400).default(120),
    concurrency: z.coerce.number().int().min(1).max(64).default(4),
    model: model.optional(),
    shops: z.record(z.string(), shop).refine((shops) => Object.keys(shops).length > 0, "name at least one shop"),
  })
  .check(({ value: { model, shops }, issues }) => {
    for (const [name, { templates }] of Object.entries(shops)) {
      if (model || templates.size > 0 || issues.length > 0) continue;
      issues.push({ code: "custom", input: name, path: ["shops", name], message: "give it templates, or add a model" });
    }
  });

export type Settings = z.output<typeof settingsSchema>;
export type ShopSettings = z.output<typeof shop>;
export type ModelSettings = z.output<typeof model>;
