import type { Localized } from "../../check/types.js";
import type { Diagnosis } from "../channel.js";
import { conclude, ok, type Remark, succeeded, surplus, unsuccessful, warning } from "../marketplace/diagnosis.js";
import { listAt, parseExact, textAt, timeAt } from "../marketplace/exact-json.js";
import { complaintIn } from "../marketplace/failure.js";
import type { Call, Endpoint, Probe } from "../marketplace/marketplace.js";
import { ENDPOINTS, NO_SUBSCRIPTION, post, protocol, type Settings } from "./access.js";

interface Area {
  name: Localized;
  subscription: Localized;
  methods: readonly Endpoint[];
  /** Ozon's pages disagree on which subscription opens what, so access is found by calling. */
  trial?: Call;
  /** How bad it is to be without. */
  level: Remark["level"];
}

const AREAS: readonly Area[] = [
  {
    name: { ru: "Отзывы", en: "Reviews" },
    subscription: { ru: "«Управление отзывами» или Premium Pro", en: "Review Management or Premium Pro" },
    methods: [ENDPOINTS.reviews, ENDPOINTS.comment, ENDPOINTS.comments],
    trial: { endpoint: ENDPOINTS.reviews, json: { limit: 20 } },
    level: "error",
  },
  {
    name: { ru: "Вопросы", en: "Questions" },
    subscription: {
      ru: "Premium Plus, Premium Pro или «Управление отзывами»",
      en: "Premium Plus, Premium Pro or Review Management",
    },
    methods: [ENDPOINTS.questions, ENDPOINTS.answer, ENDPOINTS.answers],
    trial: { endpoint: ENDPOINTS.questions, json: { limit: 1 } },
    level: "warning",
  },
  {
    name: { ru: "Чаты", en: "Chats" },
    subscription: { ru: "Premium Plus или Premium Pro", en: "Premium Plus or Premium Pro" },
    methods: [post("/v3/chat/list"), ENDPOINTS.history, ENDPOINTS.message],
    level: "warning",
  },
];

const COMMUNICATION = /^\/v\d+\/(review|question|chat|roles|seller\/info)\b/;

async function describeArea(area: Area, allowed: ReadonlySet<unknown>, plan: string, probe: Probe): Promise<Remark> {
  const { name, subscription, methods, trial, level } = area;
  const lacking = methods.flatMap(({ path }) => (allowed.has(path) ? [] : path)).join(", ");
  if (lacking) {
    const wording = {
      ru: `${name.ru}: у ключа нет роли для ${lacking}.`,
      en: `${name.en}: the key has no role for ${lacking}.`,
    };
    return { level, wording };
  }
  const unsubscribed = {
    ru: `${name.ru}: Ozon открывает их в API только по подписке ${subscription.ru}. Сейчас у магазина: ${plan}.`,
    en: `${name.en}: Ozon opens them to the API only with ${subscription.en}. The shop now has: ${plan}.`,
  };
  const available = ok(`${name.ru}: доступны.`, `${name.en}: available.`);
  // Only sending is by subscription in chats, and that cannot be tried.
  if (!trial) return /^PREMIUM_(PLUS|PRO)$/i.test(plan) ? available : warning(unsubscribed.ru, unsubscribed.en);

  const reply = await probe(trial);
  if (succeeded(reply)) return available;
  if (reply && NO_SUBSCRIPTION.test(complaintIn(protocol, reply))) return { level, wording: unsubscribed };
  return unsuccessful(protocol, reply, level, { ru: `${name.ru}: недоступны.`, en: `${name.en}: not available.` });
}

export async function diagnose(_settings: Settings, probe: Probe): Promise<Diagnosis> {
  const reply = await probe({ endpoint: ENDPOINTS.roles });
  if (!succeeded(reply)) {
    const refusal = {
      ru: "Ozon не принимает эти clientId и apiKey.",
      en: "Ozon does not accept this clientId and apiKey.",
    };
    return conclude([unsuccessful(protocol, reply, "error", refusal)]);
  }
  const key = parseExact(reply.body);
  const roles = listAt(key, "roles");
  const allowed = new Set(roles.flatMap((role) => listAt(role, "methods")));
  const seller = await probe({ endpoint: ENDPOINTS.seller });
  const plan = textAt(parseExact(seller?.body ?? ""), "subscription.type") ?? "UNKNOWN";

  const remarks = [ok("Ключ принят.", "The key is accepted.")];
  for (const area of AREAS) remarks.push(await describeArea(area, allowed, plan, probe));
  const wider = roles
    .filter((role) => listAt(role, "methods").some((path) => !COMMUNICATION.test(String(path))))
    .map((role) => textAt(role, "name") ?? "?");
  return conclude([...remarks, ...surplus(wider.map((name) => ({ ru: name, en: name })))], timeAt(key, "expires_at"));
}
