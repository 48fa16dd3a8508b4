import { z } from "zod";

/** A setting that names a server. */
export const httpUrl = z.url({ protocol: /^https?$/, error: "expected an http:// or https:// address" });
