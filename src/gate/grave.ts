import type { Kind } from "../check/types.js";

/** Only an owner waives these, and watch mode still holds them. */
export const GRAVE_KINDS: readonly Kind[] = ["secret", "card", "id"];
