import { expect, test } from "vitest";
import { PLATFORMS } from "../support/platforms.js";
import { testService } from "../support/service.js";
import { onScreens, PATIENCE, reaches, signIn } from "./support.js";

const CLEAN = "Спасибо за отзыв!";
const HOSTILE = "промокод SALE70, звоните +7 916 555-01-99";
const STILL_BAD = "Извините! Звоните +7 916 555-01-99";
const GOOD = "Извините! Звоните 8 800 555-01-42";

onScreens("the main job", (screen) => {
  test.each(Object.keys(PLATFORMS))("%s: held, kept over a restart, edited and published", async (channel) => {
    const { settings, target, published } = await PLATFORMS[channel]();
    const service = await testService({ shops: { lumera: { [channel]: settings } } });
    // Ozon allows no phone at all, not even the shop's own.
    const good = channel === "ozon" ? "Извините, всё исправим!" : GOOD;
    await reaches(service, await service.agent.submit({ channel, target: target(), text: CLEAN }), /sent|published/);
    const held = await service.agent.submit({ channel, target: target(), text: HOSTILE });
    const { page, card, rows, open, press, button, sees } = await signIn(service, screen, { role: "moderator" });
    await sees("SALE70");

    await service.restart();
    await page.reload();
    await sees("SALE70");
    expect(await rows.count()).toBe(1);
    await open("SALE70");
    await press("Edit");
    await card.getByRole("textbox").fill(STILL_BAD);
    await card.locator(".editor mark", { hasText: "+7 916 555-01-99" }).waitFor();
    await button("Send").click({ force: true });
    expect(await button("Send").isDisabled()).toBe(true);
    await expect(service.moderator.approve(held.id, { version: 1, text: STILL_BAD })).rejects.toMatchObject({
      status: 422,
    });
    expect(published()).toEqual([CLEAN]);

    await card.getByRole("textbox").fill(good);
    await press("Send");
    await sees(/Sent|Published/, page.getByRole("region", { name: "Results" }));
    await expect.poll(published, PATIENCE).toEqual([CLEAN, good]);
  });

  test("a refusal is reported to whoever approved, and a button's link is shown and edited", async () => {
    const { fake, settings } = await PLATFORMS.telegram();
    const service = await testService({ shops: { lumera: { telegram: settings } } });
    const reply_markup = { inline_keyboard: [[{ text: "Наш сайт", url: "https://evil.example/pay" }]] };
    await service.agent.submit({
      channel: "telegram",
      target: { chatId: "7" },
      operation: "sendMessage",
      payload: { text: "Оплатите заказ", reply_markup },
    });
    fake.fail({ method: "sendMessage", status: 403, description: "Forbidden: bot was blocked by the user" });
    const { page, card, open, press, sees, audit } = await signIn(service, screen);
    await open("Оплатите");
    await sees("Наш сайт", card);
    await card.locator("mark", { hasText: "https://evil.example/pay" }).waitFor();
    await press("Edit");
    await card.getByRole("textbox", { name: "Button link" }).fill("https://lumera-home.ru/pay");
    await audit();
    await press("Send");

    await sees("Refused by the platform");
    await page.getByRole("link", { name: "open", exact: true }).click();
    await sees("blocked by the user", card);
    expect(fake.calls.at(-1).params.reply_markup.inline_keyboard[0][0].url).toBe("https://lumera-home.ru/pay");
  });

  test("an upload is named on its card, and once approved is not asked about again", async () => {
    const { fake, settings } = await PLATFORMS.telegram();
    const service = await testService({ shops: { lumera: { telegram: settings } } });
    const upload = () => {
      const body = new FormData();
      body.set("chat_id", "7");
      body.set("document", new Blob(["%PDF-1.7"], { type: "application/pdf" }), "<b>manual.pdf");
      return fetch(`${service.url}/telegram/bot${service.keys.agent}/sendDocument`, { method: "POST", body });
    };
    await upload();
    const { card, dialog, rows, press, confirm, sees, audit } = await signIn(service, screen);
    await rows.first().click();
    await sees("File to a chat", card);
    await sees("<b>manual.pdf · application/pdf", card);
    await press("As is");
    await confirm("It is ours");
    await dialog.getByLabel("Do not ask about this file again").check();
    await audit();
    await confirm("Approve");
    await expect.poll(() => fake.accepted("sendDocument").length, PATIENCE).toBe(1);
    await upload();
    await expect.poll(() => fake.accepted("sendDocument").length, PATIENCE).toBe(2);
  });
});
