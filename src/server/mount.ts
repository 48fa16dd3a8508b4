import express, { type Express, type Request, type RequestHandler, type Response } from "express";
import { parseInput } from "../api/parse.js";
import { type Finding, LANGUAGES, type Language, type Localized } from "../check/types.js";
import { requireRole } from "../gate/actor.js";
import type { Draft } from "../gate/draft.js";
import type { Gate } from "../gate/gate.js";
import { authenticate } from "./authenticate.js";
import { toRefusal } from "./errors.js";
import { presentDraft, presentFindings } from "./present.js";
import type { Caller, Route, Service } from "./route.js";

/** A text and a source of the greatest length, with every character written as an escape. */
const MAX_JSON_BYTES = 2 ** 20;
const NOBODY: Caller = { person: "", credential: "", role: "agent", shops: [] };

/** Any content type, because curl calls JSON a form unless told otherwise. */
const anyBody = { type: (): boolean => true, inflate: false };
const readJson = express.json({ ...anyBody, limit: MAX_JSON_BYTES });

export function runMiddleware(middleware: RequestHandler, request: Request, response: Response): Promise<void> {
  return new Promise((resolve, reject) =>
    middleware(request, response, (error) => (error ? reject(error) : resolve())),
  );
}

export function sendJson(response: Response, status: number, value: unknown): void {
  const body = Buffer.from(JSON.stringify(value));
  response.writeHead(status, {
    "content-type": "application/json; charset=utf-8",
    "content-length": body.length,
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
  });
  response.end(body);
}

function languageOf(gate: Gate, request: Request): Language {
  const asked = request.headers["accept-language"]?.slice(0, 2).toLowerCase();
  return LANGUAGES.find((language) => language === asked) ?? gate.config.language;
}

export function sendError(gate: Gate, error: unknown, request: Request, response: Response): void {
  const { status, code, message, details } = toRefusal(error, gate.log);
  if (response.headersSent) return void response.destroy();
  const language = languageOf(gate, request);
  const { field, retryAfterMs, draft, findings, wording, ...rest } = details;
  if (retryAfterMs !== undefined) response.setHeader("retry-after", Math.ceil(retryAfterMs / 1_000));
  sendJson(response, status, {
    error: { code, message: (wording as Localized | undefined)?.[language] ?? message, field },
    draft: draft && presentDraft(draft as Draft, language),
    findings: findings && presentFindings(findings as Finding[], language),
    ...rest,
  });
}

export function mount(app: Express, service: Service, route: Route): void {
  const { gate } = service;
  const readBody = route.upload ? express.raw({ ...anyBody, limit: route.upload }) : route.body && readJson;

  app[route.method](
    route.path,
    ...(route.before ? [route.before] : []),
    async (request: Request, response: Response) => {
      try {
        // Who is calling comes first, so that a stranger's body is never parsed.
        const actor = route.role === "open" ? NOBODY : await authenticate(gate, request);
        if (route.role !== "open") {
          requireRole(actor, route.role, "This call");
          await service.charge(actor);
        }
        if (readBody) await runMiddleware(readBody, request, response);
        const body = route.body && parseInput(route.body, request.body ?? {});
        const query = route.query && parseInput(route.query, request.query);
        const params = request.params as { id: string };
        const answer = await route.handle({
          service,
          gate,
          actor,
          body,
          query,
          params,
          language: languageOf(gate, request),
          request,
          response,
        });
        if (typeof route.answer !== "string") sendJson(response, route.status ?? 200, answer);
      } catch (error) {
        sendError(gate, error, request, response);
      }
    },
  );
}
