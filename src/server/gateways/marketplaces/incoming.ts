import { Busboy } from "@fastify/busboy";
import express, { type Request, type Response } from "express";
import { parseExact } from "../../../channels/marketplace/exact-json.js";
import type {
  Call,
  Marketplace,
  PublishRoute,
  ReadRoute,
  StatusRoute,
} from "../../../channels/marketplace/marketplace.js";
import { type Part, toAttachment } from "../../../channels/upload.js";
import { Refusal } from "../../../gate/refusal.js";
import { isObject, nestsTooDeep } from "../../../json.js";
import { runMiddleware } from "../../mount.js";

export interface Match {
  route: ReadRoute | PublishRoute | StatusRoute;
  params: Record<string, string> | undefined;
}

/** A path matches as it was sent, with nothing decoded or resolved, so no other spelling can reach another call. */
export function createMatcher({
  reads,
  publishes,
  statuses,
}: Marketplace): (method: string, path: string) => Match | undefined {
  const table = [...publishes, ...statuses, ...reads].map((route) => {
    const path = route.endpoint.path.replace(/\{(\w+)\}/g, "(?<$1>[\\w-]{1,200})");
    return { route, pattern: new RegExp(`^${path}$`) };
  });
  return (method, path) => {
    for (const { route, pattern } of table) {
      const found = route.endpoint.method === method && pattern.exec(path);
      if (found) return { route, params: found.groups && { ...found.groups } };
    }
    return undefined;
  };
}

const MAX_TEXT_BYTES = 2 ** 20;
const bytesUpTo = (limit: number): express.RequestHandler => express.raw({ type: () => true, inflate: false, limit });
const readText = bytesUpTo(MAX_TEXT_BYTES);
/** Wildberries takes 30 MB in one message. */
const readFiles = bytesUpTo(32 * 2 ** 20);
const MAX_PARTS = 64;

const malformed = (message: string): Refusal => new Refusal(400, "input.invalid", message);
const utf8 = new TextDecoder("utf-8", { fatal: true });

function parseJson(bytes: Buffer): unknown {
  if (bytes.length === 0) return {};
  let text: string;
  try {
    text = utf8.decode(bytes);
  } catch {
    throw malformed("The body must be UTF-8.");
  }
  const json = parseExact(text);
  if (json === null) return {};
  if (!isObject(json) || nestsTooDeep(json)) throw malformed("The body is not a JSON object.");
  return json;
}

/** Multipart or URL-encoded, as Python's `requests` sends a form that has no file. */
function parseForm(bytes: Buffer, type = ""): Promise<Part[]> {
  return new Promise<Part[]>((resolve, reject) => {
    const parts: Part[] = [];
    const parser = new Busboy({
      headers: { "content-type": type },
      limits: { parts: MAX_PARTS, fields: MAX_PARTS, fieldSize: MAX_TEXT_BYTES },
      isPartAFile: (_name, _type, fileName) => fileName !== undefined,
    });
    parser.on("field", (name, value, _nameCut, valueCut) => (valueCut ? reject() : parts.push({ name, value })));
    parser.on("file", (name, stream, fileName, _encoding, contentType) => {
      const chunks: Buffer[] = [];
      stream.on("data", (chunk: Buffer) => chunks.push(chunk)).on("error", reject);
      stream.on("end", () => parts.push(toAttachment(name, fileName, Buffer.concat(chunks), contentType)));
    });
    parser.on("partsLimit", reject).on("fieldsLimit", reject).on("error", reject);
    parser.on("finish", () => resolve(parts)).end(bytes);
  }).catch(() => {
    throw malformed(`The body is not a form of at most ${MAX_PARTS} parts.`);
  });
}

/** The request as data. What goes on to the platform is written anew from it, so both read it the same way. */
export async function readCall(
  request: Request,
  response: Response,
  { route, params }: Match,
  search: string,
): Promise<Call> {
  const call = { endpoint: route.endpoint, params, query: Object.fromEntries(new URLSearchParams(search)) };
  if (route.endpoint.method === "GET") return call;
  const carries = "carries" in route ? route.carries : undefined;
  await runMiddleware(carries ? readFiles : readText, request, response);
  const bytes: Buffer = request.body ?? Buffer.alloc(0);
  if (carries === "multipart") return { ...call, form: await parseForm(bytes, request.headers["content-type"]) };
  return { ...call, json: parseJson(bytes) };
}
