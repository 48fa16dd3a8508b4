import { createHash } from "node:crypto";
import { InputError } from "../../check/types.js";
import type { Attachment } from "../channel.js";

/** Throws `InputError` for a file with no name or no content. */
export function attachmentOf(fileName: string, bytes: Uint8Array, type = "", name = "file"): Attachment {
  if (!fileName || bytes.length === 0) throw new InputError("input.invalid", name, "A file needs a name and content.");
  return {
    name,
    fileName,
    // It is sent on unchecked, so it may hold nothing but a media type.
    contentType: /^[\w.+-]{1,40}\/[\w.+-]{1,100}$/.test(type) ? type : "application/octet-stream",
    size: bytes.length,
    sha256: createHash("sha256").update(bytes).digest("hex"),
    bytes,
  };
}
