import { join } from "node:path";
import express, { type Express, type NextFunction, type Request, type Response } from "express";
import helmet from "helmet";
import { Refusal } from "../gate/refusal.js";
import { PACKAGE_FOLDER } from "../version.js";
import { mountMarketplaceGateways } from "./gateways/marketplaces/index.js";
import { mountTelegramGateway } from "./gateways/telegram/index.js";
import { mount, sendError } from "./mount.js";
import type { Service } from "./route.js";
import { createRoutes } from "./routes/index.js";

/** The page may load and call nothing but this service, so no draft can make it fetch anything. */
const consoleHeaders = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      "default-src": ["'none'"],
      "script-src": ["'self'"],
      "style-src": ["'self'"],
      "img-src": ["'self'"],
      "connect-src": ["'self'"],
      "base-uri": ["'none'"],
      "form-action": ["'none'"],
      "frame-ancestors": ["'none'"],
    },
  },
  // That is for the proxy that holds the certificate to say.
  strictTransportSecurity: false,
});

export function createApp(service: Service): Express {
  const app = express().disable("x-powered-by").disable("etag").set("trust proxy", service.gate.config.proxies);
  mountTelegramGateway(app, service);
  for (const route of createRoutes(service)) mount(app, service, route);
  mountMarketplaceGateways(app, service);

  // Relative, so that a proxy's path prefix survives.
  app.get(/^\/(console)?$/, (_request, response) => response.redirect("console/"));
  app.use("/console", consoleHeaders, express.static(join(PACKAGE_FOLDER, "dist/console")));
  app.use(() => {
    throw new Refusal(404, "route.not-found", "There is no such call. /openapi.json lists them.");
  });
  app.use((error: unknown, request: Request, response: Response, _next: NextFunction) =>
    sendError(service.gate, error, request, response),
  );
  return app;
}
