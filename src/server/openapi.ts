import { z } from "zod";
import { failure } from "../api/access.js";
import { VERSION } from "../version.js";
import type { Route } from "./route.js";

type Schema = z.core.JSONSchema.BaseSchema;

/** An OpenAPI 3.1 document, from the schemas that validate the requests. */
export function openApiDocument(routes: readonly Route[]): Record<string, unknown> {
  const schemas: Record<string, unknown> = {};

  function convert(schema: z.ZodType, io: "input" | "output"): Schema {
    // Wrapped, so that a named schema comes out as a reference even at the top.
    const text = JSON.stringify(z.toJSONSchema(z.object({ root: schema }), { io, unrepresentable: "any" }));
    const { $defs, properties } = JSON.parse(text.replaceAll('"#/$defs/', '"#/components/schemas/'));
    Object.assign(schemas, $defs);
    return properties.root;
  }
  const json = (schema: z.ZodType, io: "input" | "output"): object => ({
    "application/json": { schema: convert(schema, io) },
  });

  function parametersOf({ path, query, summary }: Route): object[] {
    const { properties = {}, required = [] } = query ? convert(query, "input") : ({} as Schema);
    return [
      ...[...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
        name,
        in: "path",
        required: true,
        schema: { type: "string" },
      })),
      ...Object.entries(properties).map(([name, schema]) => ({
        name,
        in: "query",
        required: required.includes(name),
        schema,
      })),
      ...(summary.includes("Idempotency-Key")
        ? [{ name: "Idempotency-Key", in: "header", schema: { type: "string", maxLength: 255 } }]
        : []),
    ];
  }

  const paths: Record<string, Record<string, unknown>> = {};
  for (const route of routes) {
    const { method, summary, role, body, upload, answer, status = 200 } = route;
    const path = route.path.replace(/:(\w+)/g, "{$1}");
    const content = upload ? { "application/octet-stream": {} } : body && json(body, "input");
    paths[path] ??= {};
    paths[path][method] = {
      operationId: `${method}${route.path.replace("/v1", "").replace(/\W+(\w)/g, (_, letter: string) => letter.toUpperCase())}`,
      summary,
      description: role === "open" ? "Needs no key." : `The least role that may call it: ${role}.`,
      security: role === "open" ? [] : [{ key: [] }],
      parameters: parametersOf(route),
      requestBody: content && { required: true, content },
      responses: {
        [status]: {
          description: "Done.",
          content: typeof answer === "string" ? { [answer]: {} } : json(answer, "output"),
        },
        default: { description: "Refused.", content: json(failure, "output") },
      },
    };
  }
  return {
    openapi: "3.1.0",
    info: { title: "replywall", version: VERSION },
    paths,
    components: { schemas, securitySchemes: { key: { type: "http", scheme: "bearer" } } },
  };
}
