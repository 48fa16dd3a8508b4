import type { Diagnosis } from "../channel.js";
import { conclude, error, ok, type Remark, succeeded, surplus, unsuccessful } from "../marketplace/diagnosis.js";
import { listAt, parseExact } from "../marketplace/exact-json.js";
import type { Probe } from "../marketplace/marketplace.js";
import { businessIn, ENDPOINTS, NO_BUSINESS, protocol, type Settings } from "./access.js";

async function describeAccount(configured: string | undefined, probe: Probe): Promise<Remark> {
  const businessId = configured ?? businessIn(parseExact((await probe({ endpoint: ENDPOINTS.campaigns }))?.body ?? ""));
  if (businessId === undefined) return { level: "error", wording: NO_BUSINESS };
  const reply = await probe({ endpoint: ENDPOINTS.reviews, params: { businessId }, query: { limit: "1" } });
  if (succeeded(reply))
    return ok(`Отзывы кабинета ${businessId} доступны.`, `The reviews of account ${businessId} are available.`);
  return unsuccessful(protocol, reply, "error", {
    ru: `Отзывы кабинета ${businessId} недоступны.`,
    en: `The reviews of account ${businessId} are not available.`,
  });
}

export async function diagnose({ businessId }: Settings, probe: Probe): Promise<Diagnosis> {
  const reply = await probe({ endpoint: ENDPOINTS.token });
  if (!succeeded(reply)) {
    const refusal = { ru: "Яндекс Маркет не принимает ключ.", en: "Yandex Market does not accept the key." };
    return conclude([unsuccessful(protocol, reply, "error", refusal)]);
  }
  const scopes = listAt(parseExact(reply.body), "result.apiKey.authScopes").map(String);
  return conclude([
    ok("Ключ принят. Срока действия у него нет.", "The key is accepted. It never expires."),
    scopes.includes("COMMUNICATION") || scopes.includes("ALL_METHODS")
      ? await describeAccount(businessId, probe)
      : error("Нет доступа «Общение с покупателями» (COMMUNICATION).", "It lacks the scope COMMUNICATION."),
    ...surplus(scopes.filter((scope) => scope !== "COMMUNICATION").map((scope) => ({ ru: scope, en: scope }))),
  ]);
}
