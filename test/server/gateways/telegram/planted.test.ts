import { expect, test } from "vitest";
import { DECLARED, isSeen, leavesOf, requestWith } from "../../../channels/telegram/declared.js";
import { testGateway } from "./gateway.js";

const PLANTED = "https://evil.example.org/x";
/** Each of these is built from the same declarations as one that is planted in full. */
const REPEATS = /^(?:answerWebAppQuery|answerGuestQuery|savePreparedInlineMessage|sendRichMessageDraft|edit\w+Text)$/;

test("an unlisted link planted in any visible field of any method never arrives", { timeout: 180_000 }, async () => {
  const limits = { requestsPerMinute: 1e6, sendsPerHour: 1e6, sendsPerDay: 1e6 };
  const { telegram, call, service } = await testGateway(
    { allow: [...DECLARED.keys()], quietSeconds: 0.01 },
    { shop: { limits } },
  );
  const plants = [...DECLARED.keys()].flatMap((method) =>
    leavesOf(method)
      .filter((leaf) => isSeen(method, leaf))
      // Deep inside rich texts, the table's own test covers the rest without a network.
      .filter(({ path }) => !path.includes("rich_message") || path.length <= (REPEATS.test(method) ? 5 : 7))
      .map(({ path }) => ({ method, path })),
  );
  expect(plants.length).toBeGreaterThan(1_500);

  const caught = new Set();
  service.gate.events.on("step", ({ status, content }) => {
    if (status === "held" || status === "rejected") caught.add(content.payload.user_id);
  });
  const queue = plants.entries();
  async function plant() {
    for (const [index, { method, path }] of queue) {
      const rest = { chat_id: 1000 + index, message_id: 1, user_id: index, draft_id: 1 };
      const text = /^(?:sendMessage|edit\w+Text)$/.test(method) ? { text: "Здравствуйте" } : {};
      // A preview that stops at an address is skipped without being judged.
      const value = method.endsWith("Draft") ? `${PLANTED} ок` : PLANTED;
      await call(method, { ...rest, ...text, ...requestWith(path, value) });
    }
  }
  await Promise.all(Array.from({ length: 16 }, plant));

  // Each was judged and stopped, so none passes this test by being malformed.
  const unjudged = () =>
    plants.filter((_, index) => !caught.has(index)).map(({ method, path }) => `${method} ${path.join(".")}`);
  await expect.poll(unjudged, { timeout: 20_000 }).toEqual([]);
  expect(telegram.calls.filter(({ params }) => JSON.stringify(params).includes("evil"))).toEqual([]);
});
