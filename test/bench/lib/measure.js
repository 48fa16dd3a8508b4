import { closeSync, fsyncSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";

/** The middle item, by `size` if the items are not numbers. */
export const median = (items, size = Number) => items.toSorted((a, b) => size(a) - size(b))[items.length >> 1];

/** Milliseconds for one synced write to a folder's disk. */
export function syncMs(folder) {
  const file = openSync(join(folder, "sync"), "w");
  const times = Array.from({ length: 200 }, () => {
    const start = performance.now();
    writeSync(file, Buffer.alloc(4_096));
    fsyncSync(file);
    return performance.now() - start;
  });
  closeSync(file);
  return median(times);
}
