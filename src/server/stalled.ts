import type { IncomingMessage, Server } from "node:http";
import type { Socket } from "node:net";
import { SECOND } from "../time.js";

const SILENCE_MS = 2 * SECOND;

/**
 * A closed server no longer times requests out, so a client that went silent halfway through one would hold up the stop.
 * Once `stopping` fires, such a client is cut off. Nothing is done for a request until all of it has arrived.
 */
export function cutStalledOnStop(server: Server, stopping: AbortSignal): void {
  const clients = new Map<Socket, { unanswered?: IncomingMessage; bytesRead?: number }>();
  server.on("connection", (socket) => {
    clients.set(socket, {});
    socket.once("close", () => clients.delete(socket));
  });
  server.on("request", (request, response) => {
    const client = clients.get(request.socket) ?? {};
    client.unanswered = request;
    response.once("finish", () => {
      if (client.unanswered === request) client.unanswered = undefined;
    });
  });

  function sweep(): void {
    for (const [socket, client] of clients) {
      if (!client.unanswered?.complete && client.bytesRead === socket.bytesRead) socket.destroy();
      client.bytesRead = socket.bytesRead;
    }
    if (clients.size > 0) setTimeout(sweep, SILENCE_MS).unref();
  }
  stopping.addEventListener("abort", sweep);
}
