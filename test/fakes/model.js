// An OpenAI-compatible chat endpoint on loopback that says what it is told to.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

function messageOf(answer, turn) {
  if (typeof answer === "string") return { role: "assistant", content: answer };
  const calls = (answer.tools ?? [answer]).map(({ tool, args = {} }, index) => ({
    index,
    id: `call_${turn}_${index}`,
    type: "function",
    function: { name: tool, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  }));
  return { role: "assistant", content: null, tool_calls: calls };
}

/**
 * `script` is a list of answers, whose last one repeats, or a function from the request's body to an answer. An answer
 * is a text, `{ tool, args }`, `{ tools: [...] }` or an error's `{ status }`. `url` is the base URL, ending in /v1;
 * `requests` has every body that arrived, with its `authorization`; `script(next)` replaces the script.
 */
export async function fakeModel(script = ["Спасибо за отзыв!"]) {
  const requests = [];
  let current = script;
  let used = 0;

  async function handle(request, response) {
    const send = (status, body) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    if (request.url !== "/v1/chat/completions") return send(404, { error: { message: "Unknown path" } });
    const body = { ...(await json(request)), authorization: request.headers.authorization };
    requests.push(body);
    const answer = Array.isArray(current) ? current[Math.min(used++, current.length - 1)] : await current(body);
    if (answer.status) return send(answer.status, { error: { message: "The model failed" } });

    const message = messageOf(answer, requests.length);
    const finish_reason = message.tool_calls ? "tool_calls" : "stop";
    const head = { id: `chatcmpl-${requests.length}`, created: Math.floor(Date.now() / 1000), model: body.model };
    if (!body.stream) {
      return send(200, { ...head, object: "chat.completion", choices: [{ index: 0, message, finish_reason }] });
    }
    const deltas = message.content?.match(/.{1,4}/gsu)?.map((content) => ({ role: "assistant", content })) ?? [message];
    const choices = [...deltas.map((delta) => ({ delta, finish_reason: null })), { delta: {}, finish_reason }];
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const choice of choices) {
      const chunk = { ...head, object: "chat.completion.chunk", choices: [{ index: 0, ...choice }] };
      response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    }
    return response.end("data: [DONE]\n\n");
  }

  const server = createServer((request, response) => handle(request, response).catch(() => response.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    script(next) {
      current = next;
      used = 0;
    },
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}
