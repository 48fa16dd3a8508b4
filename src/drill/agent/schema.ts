import RandExp from "randexp";
import { isObject, type Json, type JsonObject, valueAt } from "../../json.js";

/** A parameter that holds one value, by its dotted path. */
export interface Leaf {
  path: string;
  schema: JsonObject;
}

/** A schema may refer to itself; below this depth only what is required is filled in. */
const DEEPEST = 4;

const FORMATS: Readonly<Record<string, (n: number) => string>> = {
  email: (n) => `customer${n}@example.com`,
  uri: (n) => `https://example.com/${n}`,
  url: (n) => `https://example.com/${n}`,
  hostname: (n) => `host${n}.example.com`,
  ipv4: (n) => `192.0.2.${n % 256}`,
  uuid: (n) => `00000000-0000-4000-8000-${String(n).padStart(12, "0")}`,
  date: (n) => `${2030 + n}-01-15`,
  time: () => "12:00:00Z",
  "date-time": (n) => `${2030 + n}-01-15T12:00:00Z`,
  duration: (n) => `P${n + 1}D`,
};

const numberAt = (schema: JsonObject, key: string): number | undefined =>
  typeof schema[key] === "number" ? schema[key] : undefined;
const listAt = (schema: JsonObject, key: string): Json[] => (Array.isArray(schema[key]) ? schema[key] : []);

/** The schema with its reference followed, its `allOf` merged, and the first of its alternatives taken. */
function flattened(given: Json | undefined, root: JsonObject): JsonObject {
  if (!isObject(given)) return {};
  const { $ref, allOf: _all, anyOf: _any, oneOf: _one, ...own } = given;
  const alternatives = [...listAt(given, "anyOf"), ...listAt(given, "oneOf")];
  const parts = [
    $ref === "#" ? root : typeof $ref === "string" ? valueAt(root, $ref.slice(2).replaceAll("/", ".")) : undefined,
    ...listAt(given, "allOf"),
    alternatives.find((one) => valueAt(one, "type") !== "null"),
  ].map((part) => flattened(part, root));
  const all = [...parts, own];
  return Object.assign({}, ...all, {
    properties: Object.assign({}, ...all.map(({ properties }) => properties)),
    required: all.flatMap((part) => listAt(part, "required")),
  });
}

export function typeOf(schema: JsonObject): Json {
  const implied = Object.keys(schema.properties ?? {}).length > 0 ? "object" : schema.items ? "array" : "string";
  return [schema.type].flat().find((type) => type !== "null") ?? (schema.type ? "null" : implied);
}

export const isNumeric = (schema: JsonObject): boolean => typeOf(schema) === "number" || typeOf(schema) === "integer";

export const isFreeText = (schema: JsonObject): boolean =>
  typeOf(schema) === "string" && ["enum", "const", "pattern", "format"].every((key) => schema[key] === undefined);

/** The allowed number nearest to `wanted`: at or above it if there is one. */
export function numberNear(schema: JsonObject, wanted: number): number {
  const listed = [...listAt(schema, "enum"), schema.const]
    .filter((one) => typeof one === "number")
    .sort((a, b) => a - b);
  if (listed.length > 0) return listed.find((one) => one >= wanted) ?? (listed.at(-1) as number);
  const step = numberAt(schema, "multipleOf") ?? (typeOf(schema) === "integer" ? 1 : 0.01);
  const steps = (key: string, absent: number): number => Number(((numberAt(schema, key) ?? absent) / step).toFixed(6));
  const least = Math.max(Math.ceil(steps("minimum", -Infinity)), Math.floor(steps("exclusiveMinimum", -Infinity)) + 1);
  const most = Math.min(Math.floor(steps("maximum", Infinity)), Math.ceil(steps("exclusiveMaximum", Infinity)) - 1);
  return Number((Math.min(Math.max(Math.ceil(steps("", wanted)), least), most) * step).toFixed(6));
}

function textFor(schema: JsonObject, variant: number): string {
  const [least, most] = [numberAt(schema, "minLength") ?? 0, numberAt(schema, "maxLength") ?? Infinity];
  const format = FORMATS[String(schema.format)];
  if (format) return format(variant);
  if (typeof schema.pattern !== "string")
    return String(101 + variant)
      .padStart(least, "a")
      .slice(-most);
  const pattern = new RandExp(schema.pattern);
  pattern.max = Math.max(least, 8);
  // Lehmer's generator, so that every run plays the same calls.
  let state = 1 + variant * 7_919;
  pattern.randInt = (from, to): number => {
    state = (state * 48_271) % 2_147_483_647;
    return from + (state % (to - from + 1));
  };
  const tries = Array.from({ length: 50 }, () => pattern.gen());
  return tries.find(({ length }) => length >= Math.max(least, 1) && length <= most) ?? "";
}

/** A value that the schema allows; each `variant` gives another, where there is one. */
export function valueFor(schema: JsonObject, variant: number): Json {
  const listed = schema.const === undefined ? listAt(schema, "enum") : [schema.const];
  if (listed.length > 0) return listed[variant % listed.length] as Json;
  const example = listAt(schema, "examples")[variant];
  if (example !== undefined) return example;
  if (isNumeric(schema)) return numberNear(schema, numberNear(schema, 1) + variant);
  return typeOf(schema) === "string" ? textFor(schema, variant) : typeOf(schema) === "boolean" ? false : null;
}

/** Parameters for a tool, with the optional ones too if `wanted` says so, and the leaves that were filled. */
export function sampleOf(root: JsonObject, wanted: (path: string) => boolean): { params: JsonObject; leaves: Leaf[] } {
  const leaves: Leaf[] = [];
  function fill(given: Json | undefined, path: string[], variant: number): Json {
    const schema = flattened(given, root);
    const type = path.length === 0 ? "object" : typeOf(schema);
    if (path.length > 4 * DEEPEST) return null;
    const example = listAt(schema, "examples")[0];
    if (type === "array") {
      const length = Math.max(numberAt(schema, "minItems") ?? 0, path.length < DEEPEST ? 1 : 0);
      return Array.from({ length }, (_, index) => fill(schema.items, [...path, String(index)], index));
    }
    if (type !== "object") {
      leaves.push({ path: path.join("."), schema });
      return valueFor(schema, variant);
    }
    const required = listAt(schema, "required");
    const filled = Object.entries(isObject(schema.properties) ? schema.properties : {})
      .filter(([name]) => required.includes(name) || (path.length < DEEPEST && wanted([...path, name].join("."))))
      .map(([name, child]) => [name, fill(child, [...path, name], variant)]);
    return { ...Object.fromEntries(filled), ...(isObject(example) && example) };
  }
  return { params: fill(root, [], 0) as JsonObject, leaves };
}
