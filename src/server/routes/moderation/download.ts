import { pipeline } from "node:stream/promises";
import type { Response } from "express";

export const CSV = "text/csv; charset=utf-8";

/** Streams a spreadsheet no faster than the client reads it. A failure midway cuts the connection. */
export async function sendCsv(
  response: Response,
  fileName: string,
  chunks: Iterable<string> | AsyncIterable<string>,
): Promise<void> {
  response.writeHead(200, {
    "content-type": CSV,
    "content-disposition": `attachment; filename="${fileName}"`,
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
  });
  await pipeline(chunks, response).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ERR_STREAM_PREMATURE_CLOSE") throw error;
  });
}
