import { createHash } from "node:crypto";
import type { Attachment } from "../channel.js";

/** Telegram's limit for one file, with room for the rest of an album. */
export const MAX_UPLOAD_BYTES = 64 * 2 ** 20;

export function toAttachment(name: string, fileName: string, bytes: Uint8Array, type = ""): Attachment {
  const contentType = /^[\w.+-]+\/[\w.+-]+/.exec(type)?.[0] ?? "application/octet-stream";
  const sha256 = createHash("sha256").update(bytes).digest("hex");
  return { name, fileName: fileName || "file", contentType, size: bytes.length, sha256, bytes };
}
