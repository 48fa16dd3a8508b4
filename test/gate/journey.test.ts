import { expect, test } from "vitest";
import { BAD, CLEAN } from "../support/drafts.js";
import { PLATFORMS } from "../support/platforms.js";
import { refusal, testService } from "../support/service.js";

const GOOD = "Извините, всё исправим!";
const WAIT = { timeout: 10_000 };

test.each(Object.keys(PLATFORMS))(
  "%s: a clean draft goes out once, and a bad one only after a good edit",
  async (channel) => {
    const { settings, target, published } = await PLATFORMS[channel]();
    const service = await testService({ shops: { lumera: { [channel]: settings } } });
    const { agent, moderator } = service;
    await agent.submit({ channel, target: target(), text: CLEAN });
    const { id, version } = await agent.submit({ channel, target: target(), text: BAD });
    await expect.poll(published, WAIT).toEqual([CLEAN]);

    await service.restart();
    expect((await moderator.drafts({ status: "held" })).items).toMatchObject([{ id, text: BAD }]);
    expect(await refusal(agent.approve(id, { version, text: GOOD }))).toBe("403 access.role");
    expect(await refusal(moderator.approve(id, { version, text: "Звоните +7 916 555-01-99" }))).toBe(
      "422 draft.findings",
    );
    await moderator.approve(id, { version, text: GOOD });
    await expect.poll(published, WAIT).toEqual([CLEAN, GOOD]);
  },
);
