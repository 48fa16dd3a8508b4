import { expect, test } from "vitest";
import { ModerationClient } from "../../src/client/index.js";
import { testService } from "../support/service.js";
import { BAD, onScreens, PATIENCE, reaches, signIn, submit } from "./support.js";

const trailOf = (service, { id }) => new ModerationClient({ url: service.url, key: service.keys.owner }).trail(id);

onScreens("a card", (screen) => {
  test("a typical hold is fixed and sent in two taps, exactly as previewed", async () => {
    const service = await testService();
    const draft = await submit(service, BAD, { source: "Плед колется", subject: { product: "Плед", rating: 2 } });
    const { page, card, button, open, sees, audit } = await signIn(service, screen, { role: "moderator" });
    await sees("SALE70");
    await audit();

    await open("SALE70");
    const preview = await page.getByRole("region", { name: "After the fix" }).locator(".message").innerText();
    expect(await card.locator("mark").allInnerTexts()).toEqual(["SALE70", "+7 916 555-01-99"]);
    expect(await card.innerText()).not.toMatch(/unlisted|review\.reply/);
    await audit();
    const send = button("Send the fixed reply");
    const { y, height } = await send.boundingBox();
    expect(page.viewportSize().height - y - height).toBeLessThan(40);
    await send.click();

    await sees("The queue is clear");
    expect(preview).not.toMatch(/SALE70|916/);
    expect(await service.agent.draft(draft.id)).toMatchObject({
      status: "released",
      text: preview,
      decidedBy: "moderator 1",
    });
    await audit();
  });

  test("a fix that would gut the reply has to be chosen", async () => {
    const service = await testService();
    const draft = await submit(service, "Жаль! Для возврата звоните +7 903 777-66-55.", { channel: "ozon" });
    const { page, button, open, press, sees, audit } = await signIn(service, screen);
    await open("возврата");
    await sees("Choose a fix");
    expect(await button("Send the fixed reply").count()).toBe(0);
    await audit();
    await page.getByRole("button", { name: /Remove the sentence/ }).click();
    await press("Send the fixed reply");
    await reaches(service, draft, "released");
    expect((await service.agent.draft(draft.id)).text).toBe("Жаль!");
  });

  test("word of a decision covers nothing of the next card, and says that it is about another", async () => {
    const service = await testService();
    for (const rating of [1, 2]) await submit(service, `Ответ ${rating}.`, { ask: true, subject: { rating } });
    const { page, card, rows, open, press, sees, audit } = await signIn(service, screen);
    await sees("Rule", rows);
    await open("Ответ 1");
    await press("Send");
    await sees("A low rating, 2 of 5", card);
    const results = page.getByRole("region", { name: "Results" });
    await sees("Earlier draft: Released", results);
    const notice = await results.boundingBox();
    for (const part of [".card-head", ".card-body", ".card-foot"]) {
      const { x, y, height } = await page.locator(part).boundingBox();
      expect(notice.x + notice.width <= x || notice.y + notice.height <= y || notice.y >= y + height, part).toBe(true);
    }
    await audit();
  });

  test("markup in every field that a buyer or agent controls stays text", async () => {
    const service = await testService();
    const markup = (name) => `<img src=/${name} onerror=alert(1)><a href=/x>${name}</a><script>alert(1)</script>`;
    const text = `${markup("text")} <a href="https://&#101;vil.example/${"a".repeat(300)}">lumera-home.ru</a> ok\u202e\u200b\u200b`;
    const draft = await submit(service, text, {
      channel: "web",
      format: "html",
      target: { chatId: markup("chat") },
      source: markup("source"),
      subject: { product: markup("product"), author: markup("author"), rating: 1 },
    });
    const { page, card, rows, go, sees, audit, press, dialog, confirm } = await signIn(service, screen, {
      colorScheme: "dark",
    });
    const isText = async () => {
      expect(await page.locator('main :is(img, script, a[href^="/x"], a[href^=http]:not([download]))').count()).toBe(0);
      await audit();
    };
    await rows.first().click();
    for (const name of ["text", "chat", "source", "product", "author"]) await sees(markup(name), card);
    await sees(/Really leads to https:\/\/evil\.example\/a{300}/, card);
    expect(await card.innerText()).not.toMatch(/[\u202e\u200b]/);
    expect((await card.locator(".unseen").allInnerTexts()).join()).toMatch(/U\+202E.*U\+200B/);
    await page.getByText("The exact request").click();
    await isText();

    await press("Reject");
    await dialog.getByRole("textbox").fill(markup("reason"));
    await confirm("Reject");
    await reaches(service, draft, "rejected");
    await go(`history?draft=${draft.id}`);
    await sees(markup("reason"), card);
    await isText();
  });

  test("an edit is checked as it is typed, and survives a reload and a lost connection", async () => {
    const service = await testService();
    const draft = await submit(service, BAD);
    const { page, card, open, press, button, sees, audit } = await signIn(service, screen);
    await open("SALE70");
    await press("Edit");
    const editor = card.getByRole("textbox");
    await editor.fill("Пишите на help@evil.example");
    await card.locator(".editor mark", { hasText: "help@evil.example" }).waitFor();
    expect(await button("Send").isDisabled()).toBe(true);
    await audit();

    await page.reload();
    expect(await editor.inputValue()).toBe("Пишите на help@evil.example");
    await page.context().setOffline(true);
    await editor.fill("Спасибо, разберёмся.");
    await sees("Your edit is saved on this device");
    expect(await button("Send").isDisabled()).toBe(true);

    await page.context().setOffline(false);
    await press("Send");
    await sees("The queue is clear");
    expect(await service.agent.draft(draft.id)).toMatchObject({ status: "released", text: "Спасибо, разберёмся." });
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("разберёмся");
  });

  test("one finding is fixed alone, and typing is discarded only after a question", async () => {
    const service = await testService();
    await submit(service, BAD);
    const { card, open, press, confirm, sees } = await signIn(service, screen);
    await open("SALE70");
    await card
      .getByRole("button", { name: /^Fix: / })
      .first()
      .click();
    const editor = card.getByRole("textbox");
    expect(await editor.inputValue()).toBe("Спасибо за отзыв! Звоните +7 916 555-01-99.");
    await press("Discard");
    await press("Edit");
    await editor.pressSequentially(" Ждём вас!");
    await press("Discard");
    await confirm("Discard");
    await sees("After the fix");
  });

  test("a preview that is off the screen is brought into view, not sent", async () => {
    const service = await testService();
    const draft = await submit(service, `${"Нам очень жаль.\n".repeat(50)}Дарим промокод SALE70.`);
    const { card, open, press, button } = await signIn(service, screen);
    await open("SALE70");
    await press("Send the fixed reply");
    expect(await card.locator(".card-body").evaluate((body) => body.scrollTop)).toBeGreaterThan(0);
    await button("Send the fixed reply").click({ trial: true });
    expect((await service.agent.draft(draft.id)).status).toBe("held");
    await press("Send the fixed reply");
    await reaches(service, draft, "released");
  });

  test("approving as is takes a reason, and a bank card takes an owner", async () => {
    const service = await testService();
    const phone = await submit(service, "Звоните +7 916 555-01-99", { subject: { rating: 1 } });
    await submit(service, "Переведите на карту 4111 1111 1111 1111", { subject: { rating: 5 } });
    const { card, open, press, confirm, button, dialog, sees, audit } = await signIn(service, screen, {
      role: "moderator",
    });
    await open("Звоните");
    await press("As is");
    expect(await button("Approve", dialog).isDisabled()).toBe(true);
    await confirm("It is ours");
    await audit();
    await confirm("Approve");

    await sees("Переведите", card);
    expect((await trailOf(service, phone)).steps.at(-1)).toMatchObject({ action: "approve", reason: "It is ours" });
    await press("As is");
    await sees("Only an owner", dialog);
    expect(await button("Approve", dialog).isDisabled()).toBe(true);
  });

  test("an owner lists the value, and every draft held for it goes out", async () => {
    const service = await testService();
    const drafts = [
      await submit(service, "Звоните +7 916 555-01-99"),
      await submit(service, "Наш номер 8 (916) 555-01-99"),
    ];
    const { open, press, confirm, dialog, sees, audit } = await signIn(service, screen);
    await open("Звоните");
    await press("List it: +79165550199");
    await sees("2 drafts in the queue will go out", dialog);
    await audit();
    await confirm("Add");
    await sees("The queue is clear");
    for (const draft of drafts) await reaches(service, draft, "released");
  });

  test("a group is fixed at once, leaving out a draft that came after it was counted", async () => {
    const service = await testService();
    const reply = (thing) => submit(service, `Рады, что ${thing} понравился! Дарим промокод LETO20.`);
    const drafts = [await reply("плед"), await reply("чайник"), await reply("коврик")];
    const { rows, open, press, confirm, dialog, sees, audit } = await signIn(service, screen);
    await sees("×3");
    expect(await rows.count()).toBe(1);
    await open("LETO20");
    await press("All 3");
    await sees("коврик", dialog);
    await audit();
    const late = await reply("стол");
    await confirm("Fix and send 3");

    await sees("Decided: 3 drafts");
    for (const { id } of drafts) {
      expect(await service.agent.draft(id)).toMatchObject({
        status: "released",
        text: expect.not.stringContaining("LETO20"),
      });
    }
    expect((await service.agent.draft(late.id)).status).toBe("held");
  });

  test("of two people on one card, the second is told who decided", async () => {
    const service = await testService();
    const draft = await submit(service, BAD);
    const { page, card, open, press, sees } = await signIn(service, screen);
    await open("SALE70");
    await page.route("**/approve", async (route) => {
      await service.moderator.reject(draft.id, { version: draft.version });
      await route.continue();
    });
    await press("Send the fixed reply");
    await sees("Rejected. Decided by moderator", card);
    expect((await service.agent.draft(draft.id)).status).toBe("rejected");
  });

  test("arrivals and other people's decisions move neither the rows nor the open card", async () => {
    const service = await testService();
    const first = await submit(service, "Первый: +7 916 555-01-91", { subject: { rating: 2 } });
    const second = await submit(service, "Второй: +7 916 555-01-92", { subject: { rating: 3 } });
    const { card, rows, open, press, button, sees } = await signIn(service, screen);
    await sees("Второй");
    const place = await rows.nth(1).boundingBox();

    await submit(service, "Срочный: +7 916 555-01-93", { subject: { rating: 1 } });
    await service.moderator.reject(first.id, { version: 1 });
    await sees("No longer in the queue");
    await button("New: 1").waitFor();
    expect(await rows.filter({ hasText: "Второй" }).boundingBox()).toEqual(place);
    await press("New: 1");
    await expect
      .poll(() => rows.locator(".excerpt").allInnerTexts())
      .toEqual([expect.stringMatching(/^Срочный/), expect.stringMatching(/^Второй/)]);

    await open("Второй");
    await service.agent.submit({ channel: "wb", target: second.target, text: "Подменённый: +7 916 555-01-94" });
    await sees("Superseded", card);
    expect(await card.innerText()).toContain("Второй");
    expect(await card.getByRole("button", { name: /Send|As is/ }).count()).toBe(0);
  });

  test("a double tap does not decide the next card too", async () => {
    const service = await testService();
    const first = await submit(service, "Первый ответ.", { ask: true });
    const second = await submit(service, "Второй ответ.", { ask: true });
    const { page, card, open, button, sees } = await signIn(service, screen);
    await open("Первый");
    await button("Send").click({ trial: true });
    await page.evaluate(async () => {
      const tap = () => document.querySelector(".actions .primary")?.click();
      while (!document.querySelector("article").textContent.includes("Второй")) {
        tap();
        await new Promise(requestAnimationFrame);
      }
      await new Promise((resolve) => setTimeout(resolve, 150));
      tap();
    });
    await sees("Второй", card);
    await button("Send").click({ trial: true });
    expect((await service.agent.draft(first.id)).status).toBe("released");
    expect((await service.agent.draft(second.id)).status).toBe("held");
  });

  test("a tool call shows its real parameters, and counts its approvers", async () => {
    const params = { type: "object", properties: { amount: { type: "number" }, note: { type: "string" } } };
    const refund = { params, askAbove: { amount: 3000 }, approvers: 2 };
    const service = await testService({ shops: { lumera: { scenarios: { support: { refund } } } } });
    const agent = service.client(await service.key("agent", { name: "support", scenario: "support" }));
    const action = await agent.submitAction({
      tool: "refund",
      params: { amount: 4990, note: "<b>всего 10 ₽</b>" },
      context: { paid: 5000 },
    });
    await service.moderator.approve(action.id, { version: 1, waive: action.findings.map(({ id }) => id) });

    const { card, open, press, sees, audit } = await signIn(service, screen);
    await open("amount: 4990");
    await sees("Approvals: 1 of 2 (moderator)", card);
    expect(await card.locator(".message dd").allInnerTexts()).toEqual(["4990", "<b>всего 10 ₽</b>"]);
    await audit();
    await press("Allow");
    await expect.poll(async () => (await agent.draft(action.id)).status, PATIENCE).toBe("released");
  });

  test("an unknown delivery waits for a person, and a refused draft reopens", async () => {
    const service = await testService();
    const ends = async (text, outcome) => {
      const { id } = await submit(service, text);
      await service.agent.claim(id);
      return service.agent.outcome(id, { outcome, reason: "the platform said so" });
    };
    const unknown = await ends("Неизвестно.", "unknown");
    const refused = await ends("Не принято.", "refused");
    const { card, open, press, sees, audit } = await signIn(service, screen);
    await open("Неизвестно");
    await sees("will not retry by itself", card);
    await audit();
    await press("It arrived");
    await reaches(service, unknown, "sent");

    await press("Refused");
    await open("Не принято");
    await sees("the platform said so", card);
    await press("Reopen to edit");
    await press("Edit");
    await card.getByRole("textbox").fill("Вторая попытка.");
    await press("Send");
    await reaches(service, refused, "released");
    expect((await service.agent.draft(refused.id)).text).toBe("Вторая попытка.");
  });
});
