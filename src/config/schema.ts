import { z } from "zod";
import { scenariosSchema } from "../actions/scenarios.js";
import { channels } from "../channels/index.js";
import { CHANNELS, type ChannelName, LANGUAGES } from "../check/types.js";
import { httpUrl } from "../http-url.js";
import { DEFAULT_TIME_ZONE, isTimeZone } from "../time-zone.js";

const count = z.coerce.number().int().positive();

const listen = z
  .union([z.string(), z.number()])
  .transform((value, context) => {
    const [, host = "127.0.0.1", port] = /^(?:\[?(.+?)\]?:)?(\d{1,5})$/.exec(String(value)) ?? [];
    if (port !== undefined && Number(port) <= 65_535) return { host, port: Number(port) };
    context.addIssue({ code: "custom", message: "expected HOST:PORT, such as 127.0.0.1:8080" });
    return z.NEVER;
  })
  .describe("HOST:PORT to listen on.");

const timeZone = z.string().refine(isTimeZone, "expected a time zone, such as Europe/Moscow");

const webhook = z.strictObject({ url: httpUrl, secret: z.string().min(16).describe("Signs each call.") });

const credentials = Object.fromEntries(
  Object.values(channels).flatMap(({ name, platform }) => (platform ? [[name, platform.settings.optional()]] : [])),
) as Record<ChannelName, z.ZodOptional<z.ZodUnknown>>;

const shop = z.strictObject({
  dictionaries: z.string().min(1).describe("The folder with the shop's lists."),
  timeZone: timeZone.default(DEFAULT_TIME_ZONE).describe("The zone of the dates in the dictionaries."),
  ...credentials,
  watch: z.array(z.enum(CHANNELS)).default([]).describe("Channels whose verdicts are recorded but not enforced."),
  limits: z
    .strictObject({
      requestsPerMinute: count.default(6_000),
      sendsPerHour: count.default(2_000),
      sendsPerDay: count.default(20_000),
    })
    .prefault({}),
  webhook: webhook.optional().describe("Called when a draft is released."),
  scenarios: scenariosSchema.default({}).describe("The tools that each kind of agent may call."),
});

const shopName = z.string().regex(/^[\p{L}\d][\p{L}\d_-]{0,63}$/u, "a shop's name takes letters, digits, - and _");

export const configSchema = z.strictObject({
  listen: listen.prefault("127.0.0.1:8080"),
  publicUrl: httpUrl.optional().describe("The address people reach the service at, if not `listen`."),
  proxies: z.int().min(0).default(0).describe("How many reverse proxies stand in front of the service."),
  database: z.string().min(1).default("data/replywall.db").describe("A file's path, or a postgres:// URL."),
  auditKey: z.string().min(32).optional().describe("The audit chain's key. By default it is kept in `stateFolder`."),
  stateFolder: z.string().min(1).default("data").describe("Holds the audit key and anchor, outside the database."),
  language: z.enum(LANGUAGES).default("ru").describe("Of findings and alerts, unless a request names another."),
  logLevel: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
  retentionDays: count.default(180).describe("Texts older than this are erased."),
  sendTimeoutSeconds: z.coerce.number().positive().max(600).default(60).describe("After this a send is `unknown`."),
  alerts: z
    .strictObject({
      webhook: webhook.optional(),
      telegram: z
        .strictObject({
          token: z.string().min(1),
          chatId: z.union([z.string().min(1), z.int()]),
          apiRoot: httpUrl.default("https://api.telegram.org"),
        })
        .optional(),
      holdsPerTenMinutes: count.default(50).describe("More holds than this in one shop is a spike."),
      queueAgeMinutes: count.default(120).describe("A draft that waits longer than this raises an alert."),
    })
    .prefault({}),
  shops: z.record(shopName, shop).refine((shops) => Object.keys(shops).length > 0, "name at least one shop"),
});

export type Config = z.output<typeof configSchema>;
export type ShopConfig = z.output<typeof shop>;
export type Webhook = z.output<typeof webhook>;
