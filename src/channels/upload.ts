import { hash, randomUUID } from "node:crypto";
import type { Attachment } from "./channel.js";

/** One field of a form: a text, or a file. */
export type Part = { name: string; value: string } | Attachment;

export function toAttachment(name: string, fileName: string, bytes: Uint8Array, type = ""): Attachment {
  // The type is sent on unchecked, so it may hold nothing but a media type.
  const contentType = /^[\w.+-]{1,40}\/[\w.+-]{1,100}/.exec(type)?.[0] ?? "application/octet-stream";
  const sha256 = hash("sha256", bytes as Buffer);
  return { name, fileName: fileName || "file", contentType, size: bytes.length, sha256, bytes };
}

const quoted = (name: string): string => `"${name.replace(/["\\\r\n]/g, encodeURIComponent)}"`;

/** Written by hand because `FormData` turns each line break into CRLF, and a platform must get the checked text. */
export function encodeMultipart(parts: readonly Part[]): { type: string; body: Buffer } {
  const boundary = randomUUID();
  const chunks = parts.flatMap((part) => {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(part.name)}`;
    if ("value" in part) return [Buffer.from(`${head}\r\n\r\n${part.value}\r\n`)];
    const file = `${head}; filename=${quoted(part.fileName)}\r\nContent-Type: ${part.contentType}\r\n\r\n`;
    return [Buffer.from(file), part.bytes, Buffer.from("\r\n")];
  });
  const body = Buffer.concat([...chunks, Buffer.from(`--${boundary}--\r\n`)]);
  return { type: `multipart/form-data; boundary=${boundary}`, body };
}
