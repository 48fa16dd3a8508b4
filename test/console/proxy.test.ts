import { once } from "node:events";
import { createServer, request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { testService } from "../support/service.js";
import { BAD, linkFor, onScreens, reaches, submit, visit } from "./support.js";

const PREFIX = "/tools/replywall";

onScreens(
  "behind a proxy",
  (screen) => {
    test("the console signs in, decides and downloads under a path prefix", async () => {
      const service = await testService();
      const strays = [];
      const proxy = createServer((incoming, outgoing) => {
        const { url, method, headers } = incoming;
        if (!url.startsWith(`${PREFIX}/`)) {
          strays.push(url);
          return outgoing.writeHead(404).end();
        }
        const onward = request(service.url + url.slice(PREFIX.length), { method, headers }, (answer) =>
          answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
        );
        incoming.pipe(onward.on("error", () => outgoing.destroy()));
      }).listen(0, "127.0.0.1");
      await once(proxy, "listening");
      onTestFinished(() => proxy.close().closeAllConnections());
      const url = `http://127.0.0.1:${proxy.address().port}${PREFIX}`;

      const draft = await submit(service, BAD);
      const { page, open, press, go } = await visit(await linkFor({ ...service, url }, "owner 1", "owner"), screen);
      await open("SALE70");
      await press("Send the fixed reply");
      await reaches(service, draft, "released");

      await page.goto(`${url}/`);
      await go("history");
      const [download] = await Promise.all([page.waitForEvent("download"), page.locator("a[download]").click()]);
      expect([download.suggestedFilename(), await download.failure()]).toEqual(["history.csv", null]);
      expect(strays).toEqual([]);
    });
  },
  ["desktop"],
);
