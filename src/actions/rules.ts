import { type Json, type JsonObject, valueAt } from "../json.js";
import type { Objection } from "./reasons.js";
import { type Tool, TRUST_LEVELS, type TrustLevel } from "./scenarios.js";

export interface Call {
  tool: string;
  /** From the model. */
  params: JsonObject;
  /** From the application's authenticated state. */
  context: JsonObject;
  promptedBy?: TrustLevel | undefined;
  /** How many agents passed the request on; each lowers its trust by one level. */
  hops?: number | undefined;
}

const isId = (value: Json | undefined): value is string | number =>
  (typeof value === "string" && value !== "") || Number.isSafeInteger(value);

export const amountOf = (values: JsonObject, name: string): number | undefined => {
  const value = valueAt(values, name);
  return typeof value === "number" && value >= 0 ? value : undefined;
};

/** As Python's Decimal and SQL's numeric are serialised. */
const DECIMAL = /^\d{1,15}(?:\.\d+)?$/;

/** Only the application may give an amount as a string: what the model gives goes to the tool as it is. */
export function trustedAmount(context: JsonObject, key: string): number | undefined {
  const value = valueAt(context, key);
  return typeof value === "string" && DECIMAL.test(value) ? Number(value) : amountOf(context, key);
}

const unusable = (context: JsonObject, name: string, wrongType: Objection["reason"]): Objection => ({
  reason: (valueAt(context, name) ?? null) === null ? "context" : wrongType,
  name,
});

/** What can be said against a call without knowing of any other. */
export function objectionsTo(tool: Tool, { params, context, promptedBy, hops = 0 }: Call): Objection[] {
  if (!tool.validate(params)) {
    const { instancePath, message } = tool.validate.errors?.[0] ?? {};
    return [{ reason: "params", name: `params${instancePath} ${message}` }];
  }
  const objections: Objection[] = [];
  for (const [name, key] of Object.entries(tool.bind)) {
    const [trusted, given] = [valueAt(context, key), valueAt(params, name)];
    // A list in the context allows any one of its items, such as the customer's own orders.
    const allowed = Array.isArray(trusted) ? trusted : [trusted];
    if (!allowed.every(isId)) objections.push(unusable(context, key, "context-id"));
    else if (!isId(given) || !allowed.some((one) => String(one) === String(given)))
      objections.push({ reason: "bind", name });
  }
  // An absent amount may mean "all of it" to the tool, and a negative one would refill a daily cap.
  for (const name of new Set([...Object.keys(tool.cap), ...Object.keys(tool.dailyCap)])) {
    if (amountOf(params, name) === undefined) objections.push({ reason: "cap", name });
  }
  for (const [name, key] of Object.entries(tool.cap)) {
    const most = trustedAmount(context, key);
    if (most === undefined) objections.push(unusable(context, key, "context-amount"));
    else if ((amountOf(params, name) ?? 0) > most) objections.push({ reason: "cap", name });
  }
  for (const [name, most] of Object.entries(tool.askAbove)) {
    if ((amountOf(params, name) ?? Number.POSITIVE_INFINITY) > most)
      objections.push({ reason: "amount", name, limit: most });
  }
  if (tool.alwaysAsk) objections.push({ reason: "always" });
  if (tool.minTrust && (!promptedBy || TRUST_LEVELS.indexOf(promptedBy) + hops > TRUST_LEVELS.indexOf(tool.minTrust))) {
    objections.push({ reason: "trust" });
  }
  return objections;
}
