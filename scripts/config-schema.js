// Writes the config's JSON Schema from the schema that validates it. Part of the build.
import { writeFileSync } from "node:fs";
import { z } from "zod";
import { configSchema } from "../dist/src/config/schema.js";

const schema = z.toJSONSchema(configSchema, { io: "input", target: "draft-7", unrepresentable: "any" });
writeFileSync(
  new URL("../dist/config.schema.json", import.meta.url),
  JSON.stringify({ title: "replywall config", ...schema }, null, 2),
);
