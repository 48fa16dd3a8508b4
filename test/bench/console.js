// How long a moderator waits for the queue: from asking for the page, with an empty cache, to its rows and first card.
import { CHROMIUM, launchChromium, NO_CHROMIUM, SCREENS } from "../console/chromium.js";
import { sampleService } from "../console/sample.js";
import { seedHistory } from "./lib/history.js";
import { median } from "./lib/measure.js";

const SIZES = [
  { drafts: 100, held: 5 },
  { drafts: 100_000, held: 5_000 },
];
const ROUNDS = 7;
const LIMIT_MS = 1_000;

/** The page's own clock, from the start of navigation to the frame that shows the queue. */
function noteWhenReady() {
  window.ready = new Promise((resolve) => {
    const look = () =>
      document.querySelector(".rows a") && document.querySelector(".card .message")
        ? requestAnimationFrame(() => resolve(performance.now()))
        : requestAnimationFrame(look);
    look();
  });
}

async function timeOpening(browser, service) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage(SCREENS.desktop);
    await page.addInitScript(noteWhenReady);
    await page.goto(await service.link());
    times.push(await page.evaluate(() => window.ready));
    await page.close();
  }
  return { median: median(times), worst: Math.max(...times) };
}

if (CHROMIUM) {
  const browser = await launchChromium();
  let baseline;
  for (const size of SIZES) {
    const service = await sampleService();
    await seedHistory(service.gate, size);
    const { held } = await (await service.client("moderator")).queueSummary();
    const { median, worst } = await timeOpening(browser, service);
    baseline ??= median;
    console.log(
      `${size.drafts} drafts, ${held} held: median ${median.toFixed(0)} ms, worst of ${ROUNDS} ${worst.toFixed(0)} ms,`,
      `${(median / baseline).toFixed(2)}x the small queue's time, ${(median / LIMIT_MS).toFixed(2)} of a second's limit`,
    );
    await service.stop();
  }
  await browser.close();
} else console.log(`Skipped: ${NO_CHROMIUM}.`);
