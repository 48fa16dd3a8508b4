import type { Draft, Finding } from "../api/drafts.js";
import type { Language } from "../check/types.js";

export interface ClientOptions {
  /** The service's address, such as `http://127.0.0.1:8080`. */
  url: string;
  key?: string | undefined;
  /** The language of findings and notes; by default, the service's. */
  language?: Language | undefined;
  /** With a delegate key: the listed person to act for. */
  telegramUser?: string | number | undefined;
  /** In a signed-in browser, in place of a key. */
  csrfToken?: string | undefined;
  /** 30 seconds unless set. */
  timeoutMs?: number | undefined;
}

export interface RequestOptions {
  query?: object | undefined;
  /** Sent as JSON, unless it is a `Blob`. */
  body?: unknown;
  idempotencyKey?: string | undefined;
}

interface Failure {
  error?: { code: string; message: string; field?: string };
  findings?: Finding[];
  draft?: Draft;
}

/** The service said no. A failure to reach it is `fetch`'s own error. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly code: string;
  readonly field: string | undefined;
  /** With 422: the findings that remain. */
  readonly findings: readonly Finding[];
  /** With 409: the draft as it now stands. */
  readonly draft: Draft | undefined;

  constructor(
    readonly status: number,
    { error, findings = [], draft }: Failure,
    readonly retryAfterMs?: number,
  ) {
    super(error?.message ?? `The service answered ${status}.`);
    this.code = error?.code ?? "service.failed";
    this.field = error?.field;
    this.findings = findings;
    this.draft = draft;
  }
}

export type Send = <Answer>(method: string, path: string, options?: RequestOptions) => Promise<Answer>;

export function createTransport({
  url,
  key,
  language,
  telegramUser,
  csrfToken,
  timeoutMs = 30_000,
}: ClientOptions): Send {
  const defined = (values: object): [string, string][] =>
    Object.entries(values).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, String(value)] as [string, string]],
    );

  return async <Answer>(
    method: string,
    path: string,
    { query = {}, body, idempotencyKey }: RequestOptions = {},
  ): Promise<Answer> => {
    const isJson = body !== undefined && !(body instanceof Blob);
    const search = String(new URLSearchParams(defined(query)));
    const response = await fetch(`${url.replace(/\/$/, "")}${path}${search && `?${search}`}`, {
      method,
      headers: defined({
        authorization: key && `Bearer ${key}`,
        "accept-language": language,
        "content-type": isJson ? "application/json" : undefined,
        "idempotency-key": idempotencyKey,
        "x-csrf-token": csrfToken,
        "x-telegram-user": telegramUser,
      }),
      body: isJson ? JSON.stringify(body) : (body as Blob | undefined),
      signal: AbortSignal.timeout(timeoutMs),
    });
    if (response.ok) return (await response.json()) as Answer;
    const failure = (await response.json().catch(() => ({}))) as Failure;
    throw new ApiError(response.status, failure, Number(response.headers.get("retry-after")) * 1_000 || undefined);
  };
}
