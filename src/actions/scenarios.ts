import type { Ajv, ValidateFunction } from "ajv";
import { z } from "zod";
import { onFirstUse } from "../check/libraries.js";
import { isObject, type Json, type JsonObject, valueAt } from "../json.js";

/** From the most trusted to the least. */
export const TRUST_LEVELS = ["user", "memory", "web", "attachment"] as const;
export type TrustLevel = (typeof TRUST_LEVELS)[number];

/** Under these, no single schema lists all of an object's properties, so unknown ones could not be told. */
const MERGING_KEYWORDS = ["allOf", "if", "dependencies"];

/** The schema with unknown properties refused at every depth, unless it says otherwise itself. */
function closed(schema: Json): Json {
  if (Array.isArray(schema)) return schema.map(closed);
  if (!isObject(schema)) return schema;
  const merging = MERGING_KEYWORDS.find((keyword) => keyword in schema);
  if (merging) throw new Error(`"${merging}" is not supported: list the properties in one place, or use anyOf`);
  const copy: JsonObject = { ...schema };
  for (const key of ["items", "additionalItems", "contains", "anyOf", "oneOf", "additionalProperties"])
    if (copy[key]) copy[key] = closed(copy[key]);
  for (const key of ["properties", "patternProperties", "$defs", "definitions"]) {
    const children = copy[key];
    if (isObject(children))
      copy[key] = Object.fromEntries(Object.entries(children).map(([name, child]) => [name, closed(child)]));
  }
  if (copy.properties || [copy.type].flat().includes("object")) copy.additionalProperties ??= false;
  return copy;
}

// A shop with no scenarios has no use for these.
const validators = onFirstUse<typeof import("ajv")>("ajv");
const formats = onFirstUse<typeof import("ajv-formats")>("ajv-formats");
let ajv: Ajv | undefined;

function compile(schema: JsonObject): ValidateFunction {
  ajv ??= formats().default(new (validators().Ajv)({ logger: false, ownProperties: true, addUsedSchema: false }));
  return ajv.compile(closed({ type: "object", ...schema }) as JsonObject);
}

const amounts = z.record(z.string(), z.number().nonnegative()).default({});
const contextKeys = z.record(z.string(), z.string().min(1)).default({});

const tool = z
  .strictObject({
    params: z.record(z.string(), z.unknown()).default({}).describe("A JSON Schema. Unknown properties are refused."),
    bind: contextKeys.describe("Parameters that must equal a value of the trusted context."),
    cap: contextKeys.describe("Parameters that may be at most a value of the trusted context."),
    askAbove: amounts.describe("A person decides above these amounts."),
    dailyCap: amounts.describe("The most that a parameter may add up to in any 24 hours."),
    outbound: z.array(z.string()).default([]).describe("Parameters whose text leaves, and so is checked."),
    perHour: z.int().positive().optional(),
    alwaysAsk: z.boolean().default(false),
    approvers: z.int().min(1).max(5).default(1).describe("How many different people approve a held call."),
    delaySeconds: z.number().nonnegative().default(0).describe("How long a call can be cancelled before it may run."),
    expiresMinutes: z.number().positive().default(1_440).describe("A call that has not run by then expires."),
    minTrust: z.enum(TRUST_LEVELS).optional().describe("A person decides on a call prompted by a less trusted source."),
  })
  .transform((rules, context) => {
    const params = rules.params as JsonObject;
    // A misspelt name would leave its rule doing nothing.
    for (const rule of ["bind", "cap", "askAbove", "dailyCap", "outbound"] as const) {
      const names = rule === "outbound" ? rules.outbound : Object.keys(rules[rule]);
      for (const name of names) {
        if (valueAt(params, `properties.${name.replaceAll(".", ".properties.")}`) !== undefined) continue;
        context.addIssue({ code: "custom", path: [rule], message: `"${name}" is not one of the properties in params` });
      }
    }
    try {
      return { ...rules, validate: compile(params) };
    } catch (error) {
      context.addIssue({ code: "custom", path: ["params"], message: (error as Error).message });
      return z.NEVER;
    }
  });

export type Tool = z.output<typeof tool>;

export const TOOL_NAME = /^[\w.-]{1,64}$/;

const name = z.string().regex(TOOL_NAME, "a name takes Latin letters, digits, _, - and .");
export const scenariosSchema = z.record(name, z.record(name, tool));
