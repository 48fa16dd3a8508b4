// Checks requests and answers against the vendors' OpenAPI files, which are found through REPLYWALL_REFERENCE.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import formats from "ajv-formats";

export const REFERENCE = process.env.REPLYWALL_REFERENCE;

/** OpenAPI 3.0's schemas as JSON Schema. */
function repair(node) {
  if (typeof node !== "object" || node === null) return;
  if (node.nullable !== undefined && typeof node.nullable === "boolean" && !node.type) delete node.nullable;
  // Ozon's list of questions still declares 10 items, although `limit` allows 100.
  if (node.questions?.maxItems === 10) delete node.questions.maxItems;
  // Ozon's choice between `review_id` and `filter` forgets to require the filter, so every request fits that branch.
  if (node.title === "filter.sku") node.required = ["filter"];
  // Wildberries writes a text's length as its `minimum` and `maximum`.
  if (node.type === "string" && node.maximum) Object.assign(node, { minLength: node.minimum, maxLength: node.maximum });
  for (const child of Object.values(node)) repair(child);
}

const pointer = (...keys) => keys.map((key) => encodeURIComponent(key.replaceAll("/", "~1"))).join("/");

function load(name) {
  const spec = JSON.parse(readFileSync(join(REFERENCE, "reference/marketplace-specs", `${name}.openapi.json`), "utf8"));
  repair(spec);
  const options = { strict: false, logger: false, validateSchema: false, unicodeRegExp: false };
  const [exact, coercing] = [false, true].map((coerceTypes) =>
    formats(new Ajv({ ...options, coerceTypes })).addSchema(spec, "spec"),
  );
  /** The node at a pointer, after any `$ref`, and where that led. */
  function follow(at) {
    const keys = at.split("/").map((key) => decodeURIComponent(key).replaceAll("~1", "/"));
    const node = keys.reduce((parent, key) => parent?.[key], spec);
    return node?.$ref ? follow(node.$ref.slice(2)) : { node, at };
  }
  const faults = (ajv, at, value, what) => {
    const validate = ajv.getSchema(`spec#/${at}`);
    return validate(value) ? [] : [`${what}: ${ajv.errorsText(validate.errors)}`];
  };
  const paths = Object.keys(spec.paths).map((path) => [new RegExp(`^${path.replace(/\{\w+\}/g, "[^/]+")}$`), path]);

  return function operationAt(method, url) {
    const path = paths.find(([pattern]) => pattern.test(url))?.[1];
    const base = path && pointer("paths", path, method.toLowerCase());
    const operation = base && follow(base).node;
    if (!operation) return undefined;
    const name = `${method} ${path}`;
    return {
      request({ query, type, body }) {
        const parameters = (operation.parameters ?? [])
          .map((_, index) => follow(`${base}/parameters/${index}`))
          .filter(({ node }) => node.in === "query");
        const found = Object.keys(query)
          .filter((key) => !parameters.some(({ node }) => node.name === key))
          .map((key) => `${name}: unknown parameter ${key}`);
        for (const { node, at } of parameters) {
          if (node.name in query)
            found.push(...faults(coercing, `${at}/schema`, query[node.name], `${name} ${node.name}`));
          else if (node.required) found.push(`${name}: ${node.name} is required`);
        }
        const { node, at } = follow(`${base}/requestBody`);
        if (!node) return found;
        if (!node.content[type]) return [...found, `${name}: takes no ${type}`];
        const schema = follow(`${at}/${pointer("content", type, "schema")}`);
        const known = schema.node.properties;
        const unknown = known ? Object.keys(body ?? {}).filter((key) => !(key in known)) : [];
        return [
          ...found,
          ...unknown.map((key) => `${name}: unknown field ${key}`),
          ...faults(exact, schema.at, body, name),
        ];
      },
      answer(status, body) {
        const { node, at } = follow(`${base}/responses/${status in operation.responses ? status : "default"}`);
        if (!node) return status < 400 ? [`${name}: never answers ${status}`] : [];
        const type = Object.keys(node.content ?? {}).find((type) => type.includes("json"));
        if (!type || !node.content[type].schema) return [];
        return faults(exact, `${at}/${pointer("content", type, "schema")}`, body, `${name} ${status}`);
      },
    };
  };
}

const loaded = new Map();

/** `{ request, answer }`, each returning a list of faults; undefined without the specs. */
export function specOf(names, method, path) {
  if (!REFERENCE) return undefined;
  for (const name of names) {
    if (!loaded.has(name)) loaded.set(name, load(name));
    const operation = loaded.get(name)(method, path);
    if (operation) return operation;
  }
  return { request: () => [`${method} ${path} is not in the specs`], answer: () => [] };
}
