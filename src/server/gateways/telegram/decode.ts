// Reads a request as the Bot API server does. Only what is decoded here is checked and sent on, so no difference
// between two parsers can carry anything past the check.
import { isUtf8 } from "node:buffer";
import { Dicer } from "@fastify/busboy";
import type { Attachment } from "../../../channels/channel.js";
import type { BotRequest } from "../../../channels/telegram/calls/handle.js";
import { BadRequest } from "../../../channels/telegram/envelope.js";
import { ATTACH } from "../../../channels/telegram/message.js";
import { toAttachment } from "../../../channels/upload.js";
import { isObject, type Json } from "../../../json.js";

/** Telegram's limit on everything in a request but its files. */
export const MAX_PARAMS_BYTES = 2 ** 20;
const MAX_PARTS = 128;
const NOT_UTF8 = "strings must be encoded in UTF-8";

type Pair = [name: string, value: Json];

interface Part {
  headers: Record<string, string[] | undefined>;
  chunks: Buffer[];
}

export const isMultipart = (contentType = ""): boolean => /multipart\/form-data/i.test(contentType);

/** A lone `%`, as in "Скидка 50%.pdf", stays; `querystring.unescape` would garble every letter beside it. */
const percentDecode = (text: string): string =>
  text.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString());

function textOf(bytes: Buffer): string {
  if (!isUtf8(bytes)) throw new BadRequest(NOT_UTF8);
  return bytes.toString();
}

function formPairs(source: string): Pair[] {
  const pairs = [...new URLSearchParams(source)];
  if (pairs.some(([, value]) => value.includes("\ufffd")) && !/%ef%bf%bd|\ufffd/i.test(source))
    throw new BadRequest(NOT_UTF8);
  return pairs;
}

function jsonPairs(source: string): Pair[] {
  try {
    const value: unknown = JSON.parse(source);
    if (isObject(value)) return Object.entries(value);
  } catch {}
  throw new BadRequest("the body is not a JSON object");
}

/** grammY leaves a file's name unquoted, spaces and all, which stricter parsers lose. */
function parameter(header: string, name: string): string | undefined {
  const [, quoted, bare] = new RegExp(`;\\s*${name}=(?:"((?:[^"\\\\]|\\\\.)*)"|([^;]*))`, "i").exec(header) ?? [];
  return quoted?.replace(/\\(["\\])/g, "$1") ?? bare?.trim();
}

function splitParts(body: Buffer, contentType: string): Promise<Part[]> {
  return new Promise((resolve, reject) => {
    const parts: Part[] = [];
    const refuse = (): void => reject(new BadRequest("the multipart body is malformed"));
    const boundary = parameter(contentType, "boundary");
    if (!boundary || boundary.length > 200) return refuse();
    let count = 0;
    const delimiter = `\r\n--${boundary}`;
    for (let at = body.indexOf(delimiter); at >= 0; at = body.indexOf(delimiter, at + 1)) {
      if (++count > MAX_PARTS) return reject(new BadRequest("the multipart body has too many parts"));
    }
    const parser = new Dicer({ boundary });
    parser.on("part", (stream) => {
      const part: Part = { headers: {}, chunks: [] };
      parts.push(part);
      stream.on("header", (headers) => Object.assign(part.headers, headers));
      stream.on("data", (chunk: Buffer) => part.chunks.push(chunk));
      stream.on("error", refuse);
    });
    parser.on("error", refuse);
    parser.on("finish", () => resolve(parts));
    parser.end(body);
  });
}

async function multipart(body: Buffer, contentType: string): Promise<{ pairs: Pair[]; files: Attachment[] }> {
  const pairs: Pair[] = [];
  const files: Attachment[] = [];
  let size = 0;
  for (const { headers, chunks } of await splitParts(body, contentType)) {
    const disposition = textOf(Buffer.from(headers["content-disposition"]?.[0] ?? "", "latin1"));
    const name = percentDecode(parameter(disposition, "name") ?? "");
    const fileName =
      parameter(disposition, "filename\\*")?.replace(/^.*?'.*?'/, "") ?? parameter(disposition, "filename");
    const bytes = chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
    if (name === "") continue;
    if (fileName === undefined) {
      size += bytes.length;
      if (size > MAX_PARAMS_BYTES) throw new BadRequest("the parameters are too large");
      pairs.push([name, textOf(bytes)]);
    } else if (!files.some((file) => file.name === name)) {
      files.push(toAttachment(name, percentDecode(fileName), bytes, headers["content-type"]?.[0]));
    }
  }
  return { pairs, files };
}

interface Encoded {
  /** From the path. If it is empty, the `method` parameter names the method. */
  method: string;
  query: string;
  contentType: string | undefined;
  body: Buffer | undefined;
}

export async function decode({ method, query, contentType = "", body }: Encoded): Promise<BotRequest> {
  let pairs: Pair[] = [];
  let files: Attachment[] = [];
  if (body?.length) {
    if (isMultipart(contentType)) ({ pairs, files } = await multipart(body, contentType));
    else if (/application\/json/i.test(contentType)) pairs = jsonPairs(textOf(body));
    else if (/application\/x-www-form-urlencoded/i.test(contentType)) pairs = formPairs(textOf(body));
  }

  // The first occurrence of a name wins, so the query beats the body.
  const params = new Map<string, Json>();
  for (const [name, value] of query === "" ? pairs : [...formPairs(query), ...pairs]) {
    if (!params.has(name)) params.set(name, value);
  }
  const named = params.get("method");
  params.delete("method");

  // A file is either pointed at with attach://, or is itself the field of its name.
  const pointers = files.length === 0 ? "" : JSON.stringify([...params.values()]).replaceAll("\\\\/", "/");
  const attachments = files.filter(({ name }) => {
    if (pointers.includes(`${ATTACH}${name}"`) || pointers.includes(`${ATTACH}${name}\\"`)) return true;
    return !params.get(name) && params.set(name, ATTACH + name);
  });
  return {
    method: method || (typeof named === "string" ? named : ""),
    params: Object.fromEntries(params),
    attachments,
  };
}
