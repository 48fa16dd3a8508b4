import axe from "axe-core";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { addPerson } from "../../src/access/people.js";
import { createSignInLink } from "../../src/access/sessions.js";
import { SYSTEM } from "../../src/gate/actor.js";
import { CHROMIUM, launchChromium, NO_CHROMIUM, SCREENS } from "./chromium.js";

export const BAD = "Спасибо за отзыв! Дарим промокод SALE70. Звоните +7 916 555-01-99.";
export const PATIENCE = { timeout: 15_000 };

let browser: Browser;
let reviews = 0;

/** Runs the tests once on a phone and once on a desktop, or says why it cannot. */
export function onScreens(title, tests, screens = Object.keys(SCREENS)) {
  if (!CHROMIUM) console.warn(`Skipped "${title}": ${NO_CHROMIUM}.`);
  describe.skipIf(!CHROMIUM)(title, () => {
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser.close());
    for (const screen of screens) describe(screen, () => tests(screen));
  });
}

export const submit = (service, text, more = {}) =>
  service.agent.submit({ channel: "wb", target: { reviewId: `r${++reviews}` }, text, ...more });

export async function linkFor(service, name, role) {
  const person = await addPerson(service.gate, SYSTEM, { name, role });
  return createSignInLink(service.gate, SYSTEM, person.id, service.url);
}

/** A browser tab. The test fails if the page throws, breaks its own security policy or asks another site for anything. */
export async function visit(url, screen, options = {}) {
  const context = await browser.newContext({ ...SCREENS[screen], locale: "en-GB", ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE.timeout);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push(`a ${dialog.type()} opened`));
  page.on("console", (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
  page.on("request", (request) => new URL(request.url()).origin !== new URL(url).origin && faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);

  const dialog = page.getByRole("dialog");
  const button = (name, within = page) => within.getByRole("button", { name, exact: true });
  const rows = page.locator(".rows a");
  return {
    page,
    dialog,
    button,
    rows,
    card: page.getByRole("article"),
    press: (name) => button(name).click(),
    confirm: (name) => button(name, dialog).click(),
    sees: (text, within = page) => within.getByText(text).first().waitFor(),
    open: (text) => rows.filter({ hasText: text }).first().click(),
    go: (fragment) => page.goto(`${page.url().split("#")[0]}#${fragment}`),
    /** Nothing that axe objects to, and nothing that scrolls sideways or runs off the screen. */
    async audit() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
      const wide = await page.evaluate(() =>
        [...document.querySelectorAll("html, body *")]
          .filter(
            (element) =>
              (element.scrollWidth > element.clientWidth + 1 &&
                (element.matches("html") || getComputedStyle(element).overflowX === "auto")) ||
              (element.matches("a, button, input, select") && element.getBoundingClientRect().right > screen.width),
          )
          .map((element) => element.outerHTML.slice(0, 120)),
      );
      expect(wide).toEqual([]);
    },
  };
}

export async function signIn(service, screen, { role = "owner", name = `${role} 1`, ...options } = {}) {
  const tab = await visit(await linkFor(service, name, role), screen, options);
  await tab.page.getByRole("navigation").first().waitFor();
  return tab;
}

export const reaches = (service, { id }, status) =>
  expect.poll(async () => (await service.agent.draft(id)).status, PATIENCE).toMatch(status);
