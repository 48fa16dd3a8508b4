import pino, { type DestinationStream, type Logger } from "pino";

/** Logs go to standard error, which leaves standard output to what a command prints. */
export function createLog(
  level: string,
  destination: DestinationStream = pino.destination({ dest: 2, sync: true }),
): Logger {
  // A full disk must not end the process through its log.
  (destination as Partial<NodeJS.EventEmitter>).on?.("error", () => {});
  return pino(
    { level, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (label) => ({ level: label }) } },
    destination,
  );
}

/** What may be logged of an error. Its message is left out, because it can quote a draft, a URL or a token. */
export function describeError(error: unknown): Record<string, unknown> {
  if (!(error instanceof Error)) return { type: typeof error };
  const { code, errstr, syscall } = error as { code?: unknown; errstr?: unknown; syscall?: unknown };
  const frames = (error.stack ?? "").replace(error.message, "").split("\n");
  return {
    type: error.name,
    code,
    cause: errstr ?? syscall,
    at: frames
      .filter((line) => /^\s+at /.test(line))
      .slice(0, 4)
      .map((line) => line.trim()),
  };
}
