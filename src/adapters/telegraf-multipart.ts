// Telegraf 4.16 joins the parts of an upload with sandwich-stream, which calls `read()` once for each "readable" event.
// Node 26 returns one chunk for each `read()`, so the body stops in its first part and the call hangs.
import http, { type Agent, type ClientRequest } from "node:http";
import https from "node:https";
import type { Readable } from "node:stream";
import type { Telegram } from "telegraf";

export type CallApi = (method: string, payload: unknown, options?: object) => Promise<unknown>;

interface Sandwich extends Readable {
  currentStream: Readable;
  currentStreamOnReadable(): void;
}

type RequestTaker = Agent & { addRequest(request: ClientRequest, ...rest: unknown[]): void };

function readPartsWhole(body: Sandwich): void {
  body.currentStreamOnReadable = (): void => {
    const part = body.currentStream;
    for (let chunk = part.read(); chunk !== null; chunk = part.read()) body.push(chunk);
  };
}

/** Telegraf keeps the body to itself, but the agent sees the request that it is about to be piped into. */
function mending(agent: Agent): Agent {
  const addRequest: RequestTaker["addRequest"] = (request, ...rest) =>
    (agent as RequestTaker).addRequest(request.once("pipe", readPartsWhole as (body: Readable) => void), ...rest);
  return new Proxy(agent, { get: (_, key) => (key === "addRequest" ? addRequest : Reflect.get(agent, key)) });
}

/** The client's `callApi`, with uploads that finish. It still goes through the client's own agent, such as a proxy. */
export function withWorkingUploads(telegram: Telegram): CallApi {
  const callApi = telegram.callApi as CallApi;
  const agent = (url: URL): Agent => {
    // node-fetch also takes a function that picks the agent.
    const own = telegram.options.agent as Agent | ((url: URL) => Agent | undefined) | undefined;
    return mending(
      (typeof own === "function" ? own(url) : own) || (url.protocol === "http:" ? http : https).globalAgent,
    );
  };
  return (...call) =>
    callApi.apply(Object.create(telegram, { options: { value: { ...telegram.options, agent } } }), call);
}
