import type { Request, RequestHandler, Response } from "express";
import type { z } from "zod";
import type { Charge } from "../access/request-limit.js";
import type { Language } from "../check/types.js";
import type { Actor } from "../gate/actor.js";
import type { Gate } from "../gate/gate.js";
import type { Role } from "../store/schema.js";

/** What routes and gateways work with. */
export interface Service {
  readonly gate: Gate;
  readonly charge: Charge;
  /** Where people reach the service, with no trailing slash. */
  url(): string;
  /** Aborts when the service begins to stop, for requests that would otherwise stay open. */
  readonly stopping: AbortSignal;
}

export interface Caller extends Actor {
  personId?: string | undefined;
  /** The cookie's token, when a browser is calling. */
  session?: string | undefined;
}

export interface Call<Body, Query> {
  service: Service;
  gate: Gate;
  actor: Caller;
  body: Body;
  query: Query;
  params: Record<string, string> & { id: string };
  language: Language;
  request: Request;
  response: Response;
}

/** One call of the API. The same description validates its requests and writes the OpenAPI document. */
export interface Route<Body = unknown, Query = unknown, Answer = unknown> {
  method: "get" | "post" | "put" | "delete";
  path: string;
  summary: string;
  /** The least role that may call it. An `open` route's actor has no shop. */
  role: Role | "open";
  before?: RequestHandler;
  body?: z.ZodType<Body>;
  /** It takes a file as its body, up to this many bytes, as `request.body`. */
  upload?: number;
  query?: z.ZodType<Query>;
  /** A schema for JSON; a media type where the handler writes the response itself. */
  answer: z.ZodType<Answer> | string;
  status?: number;
  handle(call: Call<Body, Query>): Promise<NoInfer<Answer>>;
}

export const route = <Body, Query, Answer>(description: Route<Body, Query, Answer>): Route => description as Route;
