import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testService } from "../support/service.js";
import { BAD, linkFor, onScreens, signIn, submit, visit } from "./support.js";

onScreens("the pages", (screen) => {
  test("a link signs in once and leaves the address bar; a removed person is out at once", async () => {
    const service = await testService();
    const owner = await signIn(service, screen);
    await owner.go("people");
    await owner.press("Add a person");
    await owner.dialog.getByLabel("Name", { exact: true }).fill("night shift");
    await owner.audit();
    await owner.confirm("Add");
    const link = await owner.page.getByRole("textbox", { name: "Sign-in link" }).inputValue();
    await owner.confirm("Close");
    await owner.audit();

    const first = await visit(link, screen);
    await first.sees("The queue is clear");
    expect(first.page.url()).toBe(`${service.url}/console/#queue`);
    expect(await first.page.evaluate(() => document.cookie)).toBe("");
    await first.page.goto("about:blank");
    await first.page.goto(link);
    await first.sees("The queue is clear");

    const second = await visit(link, screen);
    await second.sees("This link has been used or has expired");
    await second.audit();
    await second.page.goto(await linkFor(service, "day shift", "moderator"));
    await second.sees("The queue is clear");

    await owner.press("Remove: night shift");
    await owner.confirm("Remove");
    await first.sees("You have been signed out");
  });

  test("the language and theme are remembered, and signing out ends the session", async () => {
    const service = await testService();
    await submit(service, BAD);
    const { page, press, confirm, open, go, card, sees, audit } = await signIn(service, screen);
    const menu = (more) => press(screen === "phone" ? more : "owner 1");
    await menu("More");
    await confirm("Dark");
    await confirm("Русский");
    await audit();
    await page.reload();
    await open("SALE70");
    await sees("После исправления");
    expect(await card.locator(".findings, .actions, .chips").allInnerTexts()).not.toContainEqual(
      expect.stringMatching(/[a-z]{4}/),
    );
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(18, 21, 20)");
    await audit();

    await go("dashboard");
    await menu("Ещё");
    await confirm("Выйти");
    await sees("Войдите по ссылке");
    await page.reload();
    await sees("Войдите по ссылке");
  });

  test("history is searched in Cyrillic, shows a trail and exports; the dashboard counts it", async () => {
    const service = await testService();
    await submit(service, "Спасибо, ждём вас снова!");
    const held = await submit(service, `Ёлочные игрушки заменим. ${BAD}`);
    await service.moderator.approve(held.id, { version: 1, text: "Ёлочные игрушки заменим." });
    const { page, card, rows, go, sees, audit } = await signIn(service, screen);
    await go("history");
    await expect.poll(() => rows.count()).toBe(2);
    await page.getByRole("searchbox").fill("ЕЛОЧ");
    await expect.poll(() => rows.count()).toBe(1);
    await page.getByRole("button", { name: "Filters" }).click();
    await audit();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Export" }).click(),
    ]);
    expect([await download.failure(), download.suggestedFilename()]).toEqual([
      null,
      expect.stringMatching(/\.(csv|xlsx)$/),
    ]);

    await rows.first().click();
    await sees("Approved", card);
    expect(await card.locator(".trail").innerText()).toMatch(/Received and checked.*SALE70.*Approved\s+moderator/s);
    await audit();

    await go("dashboard");
    await sees("Top reasons");
    expect(await page.locator(".figure strong").allInnerTexts()).toEqual([
      "2",
      "1",
      expect.stringMatching(/sec/),
      "0%",
    ]);
    await audit();
  });

  test("dictionaries take an entry and a spreadsheet, refuse a bad entry, and show a broken file", async () => {
    const service = await testService();
    const { page, dialog, go, press, confirm, button, sees, audit } = await signIn(service, screen);
    const list = page.locator(".items");
    const verdict = async (text) => (await service.agent.check({ channel: "wb", text })).action;
    await go("dictionaries");
    await sees("help.lumera-home.ru", list);
    await audit();
    await press("Add");
    await dialog.getByLabel("Value").fill("t.me");
    await dialog.getByRole("alert").waitFor();
    expect(await button("Add", dialog).isDisabled()).toBe(true);
    await dialog.getByLabel("Value").fill("https://Partner.example.com/");
    await confirm("Add");
    await sees("partner.example.com", list);
    expect(await verdict("https://partner.example.com/a")).toBe("pass");
    await press("Remove: partner.example.com");
    await confirm("Remove");
    await dialog.waitFor({ state: "detached" });
    expect(await verdict("https://partner.example.com/a")).toBe("hold");

    await page.getByRole("link", { name: "Promo codes" }).click();
    const buffer = Buffer.from("Промокод;Скидка\nOSEN30;30%\nVESNA5;5%\n");
    await page.locator("[type=file]").setInputFiles({ name: "коды.csv", mimeType: "text/csv", buffer });
    await sees("2 entries", dialog);
    await confirm("Add");
    await sees("OSEN30", list);
    expect(await verdict("Дарим промокод OSEN30")).toBe("pass");

    writeFileSync(join(service.folder, "lumera/domains.csv"), "domain\nvk.com\n");
    await sees(/domains\.csv.*vk\.com/);
    await audit();
  });

  test("a moderator freezes one channel, only an owner resumes it, and watch mode is announced", async () => {
    const service = await testService({ shops: { lumera: { watch: ["ozon"] }, second: {} } });
    const moderator = await signIn(service, screen, { role: "moderator" });
    await moderator.sees("Watch mode (lumera: Ozon)");
    await moderator.press("Freeze");
    await moderator.dialog.getByLabel("Shop").selectOption("lumera");
    await moderator.dialog.getByLabel("Channel").selectOption("Wildberries");
    await moderator.audit();
    await moderator.confirm("Freeze");
    await moderator.sees("Sending is frozen (lumera, Wildberries)");
    expect((await service.owner.freezes()).freezes).toMatchObject([
      { shop: "lumera", channel: "wb", by: "moderator 1" },
    ]);
    expect(await moderator.button("Resume").count()).toBe(0);
    await moderator.audit();

    const owner = await signIn(service, screen);
    await owner.press("Resume");
    await owner.confirm("Resume");
    await moderator.page.getByText("Sending is frozen").waitFor({ state: "detached" });
    expect((await service.owner.freezes()).frozen).toBe(false);
  });

  test("any text can be tried, and nothing is stored", async () => {
    const service = await testService();
    const { page, go, press, sees, audit } = await signIn(service, screen);
    await go("try");
    await press("Use an example");
    await sees("It would be held: 2 findings");
    expect(await page.locator("mark").allInnerTexts()).toEqual(["SALE70", "+7 916 555-01-99"]);
    await audit();
    await page.getByLabel("The reply").fill("Дарим промокод SPASIBO10");
    await sees("It would pass");
    expect((await service.owner.drafts()).items).toEqual([]);
  });
});
