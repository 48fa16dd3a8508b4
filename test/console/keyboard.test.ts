import { expect, test } from "vitest";
import { testService } from "../support/service.js";
import { onScreens, reaches, signIn, submit } from "./support.js";

onScreens(
  "the keyboard",
  (screen) => {
    test("clears a queue with no pointer, in either layout", async () => {
      const service = await testService();
      const drafts = [];
      for (const [index, word] of ["Первый", "Второй", "Третий", "Четвёртый"].entries()) {
        drafts.push(await submit(service, `${word} ответ. Звоните +7 916 555-01-9${index}.`));
      }
      const { page, card, dialog, button, sees, audit } = await signIn(service, screen);
      const { keyboard } = page;
      const ready = async (word, name = "Send the fixed reply") => {
        await sees(word, card);
        await button(name).click({ trial: true });
      };
      await sees("Первый", card);
      await keyboard.press("?");
      await sees("Keyboard shortcuts", dialog);
      await audit();
      await keyboard.press("Escape");
      await keyboard.press("j");
      await sees("Второй", card);
      await page.locator("body").dispatchEvent("keydown", { key: "л", code: "KeyK" });

      await ready("Первый");
      await keyboard.press("2");
      await card.locator('[aria-keyshortcuts="2"][aria-pressed="true"]').waitFor();
      const preview = await card.locator(".fixed .message").innerText();
      await keyboard.press("Control+Enter");

      await ready("Второй");
      await keyboard.press("e");
      await card.getByRole("textbox").waitFor();
      await keyboard.press("ControlOrMeta+a");
      await keyboard.type("jar of tea");
      await ready("Nothing to flag", "Send");
      await keyboard.press("Control+Enter");

      await ready("Третий");
      await keyboard.press("a");
      await dialog.waitFor();
      await keyboard.type("our courier\n");

      await ready("Четвёртый");
      await keyboard.press("r");
      await dialog.waitFor();
      await keyboard.press("Enter");
      await reaches(service, drafts[3], "rejected");

      const after = await Promise.all(drafts.slice(0, 3).map(({ id }) => service.agent.draft(id)));
      expect(after.map(({ status, text }) => [status, text])).toEqual([
        ["released", preview],
        ["released", "jar of tea"],
        ["released", drafts[2].text],
      ]);
    });
  },
  ["desktop"],
);
