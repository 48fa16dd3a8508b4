/** The caller is told no. `status` is the HTTP status; `details` join the error in the answer's body. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly details: Readonly<Record<string, unknown>> & { field?: string; retryAfterMs?: number } = {},
  ) {
    super(message);
  }
}
