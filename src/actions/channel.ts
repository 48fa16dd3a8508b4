import type { Channel } from "../channels/channel.js";
import { type Field, InputError, MAX_TEXT_LENGTH } from "../check/types.js";
import { type Json, valueAt } from "../json.js";

function textsIn(name: string, value: Json | undefined): Field[] {
  if (value === undefined || value === null || typeof value === "boolean") return [];
  if (typeof value !== "object") return [{ name, type: "text", text: String(value), maxLength: MAX_TEXT_LENGTH }];
  return Object.entries(value).flatMap(([key, child]) => [
    // Where a schema allows free keys, a key can carry text as well as a value can.
    ...(/^(\d{1,4}|[a-z_]+)$/i.test(key) ? [] : textsIn(`${name}.${key}#key`, key)),
    ...textsIn(`${name}.${key}`, child),
  ]);
}

/** A tool call as a draft: the operation is the tool, and the payload is its parameters. */
export const action: Channel = {
  name: "action",
  compose(): never {
    throw new InputError("input.invalid", "channel", "Actions are submitted to POST /v1/actions.");
  },
  fields: ({ payload, facts }): Field[] =>
    ((facts?.outbound ?? []) as string[]).flatMap((name) => textsIn(name, valueAt(payload, name))),
  /** An approval covers exactly the parameters that were asked for. */
  edit: (): undefined => undefined,
};
