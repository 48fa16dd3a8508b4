import { buffer } from "node:stream/consumers";
import type { Attachment } from "../channels/channel.js";
import { ATTACH } from "../channels/telegram/message.js";
import { toAttachment } from "../channels/upload.js";
import type { JsonObject } from "../json.js";

export type Bytes = Uint8Array | AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** A file as a bot library describes it. `rebuild` makes that description again from the bytes that were judged. */
export type Upload =
  { url: string } | { fileName: string | undefined; read(): Bytes | Promise<Bytes>; rebuild(bytes: Buffer): unknown };

/** `key` is the name of the field that holds the value. */
export type Recognise = (value: object, key: string) => Upload | undefined;

const NOT_FOUND = Symbol("not found");

/** A copy of `value` with what `swap` returns in place of the objects and strings that it knows. */
function swapped(value: unknown, key: string, swap: (value: unknown, key: string) => unknown): unknown {
  const other = swap(value, key);
  if (other !== NOT_FOUND) return other;
  if (Array.isArray(value)) return value.map((item) => swapped(item, key, swap));
  if (typeof value !== "object" || value === null || "toJSON" in value) return value;
  return Object.fromEntries(Object.entries(value).map(([name, child]) => [name, swapped(child, name, swap)]));
}

/**
 * The libraries download a file given by URL themselves, before any check, and that request alone can carry a secret
 * away. So the address goes as a string, to be judged like any other and fetched by Telegram. `onFile` may replace a file.
 */
export function withPlainUrls<T>(
  payload: T,
  recognise: Recognise,
  onFile?: (upload: Exclude<Upload, { url: string }>) => unknown,
): T {
  return swapped(payload, "", (value, key) => {
    const upload = typeof value === "object" && value !== null ? recognise(value, key) : undefined;
    if (!upload) return NOT_FOUND;
    return "url" in upload ? upload.url : (onFile?.(upload) ?? value);
  }) as T;
}

/** What the library needs to send each file again; a file carries it through any merging and renaming. */
const rebuilders = new WeakMap<Uint8Array, (bytes: Buffer) => unknown>();

/** The payload as JSON, with its files read, since a stream can be read only once and a path could change. */
export async function flatten(
  payload: unknown,
  recognise: Recognise,
): Promise<{ params: JsonObject; attachments: Attachment[] }> {
  const uploads: Exclude<Upload, { url: string }>[] = [];
  const plain = withPlainUrls(payload ?? {}, recognise, (upload) => `${ATTACH}file${uploads.push(upload)}`);
  const attachments: Attachment[] = [];
  for (const { fileName = "", read, rebuild } of uploads) {
    const source = await read();
    const bytes =
      source instanceof Uint8Array ? Buffer.from(source) : await buffer(source as AsyncIterable<Uint8Array>);
    rebuilders.set(bytes, rebuild);
    attachments.push(toAttachment(`file${attachments.length + 1}`, fileName, bytes));
  }
  return { params: JSON.parse(JSON.stringify(plain)), attachments };
}

/** The reverse of `flatten`. */
export function restore(payload: JsonObject, attachments: readonly Attachment[]): object {
  if (attachments.length === 0) return payload;
  const files = new Map<unknown, Uint8Array>(attachments.map(({ name, bytes }) => [ATTACH + name, bytes]));
  return swapped(payload, "", (value) => {
    const bytes = files.get(value);
    return bytes ? rebuilders.get(bytes)?.(bytes as Buffer) : NOT_FOUND;
  }) as object;
}
