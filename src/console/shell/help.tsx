import type { JSX } from "preact";
import { singleKeys } from "../state/shortcuts.js";
import { Key } from "../ui/button.js";
import { Dialog } from "../ui/dialog.js";
import { Checkbox } from "../ui/fields.js";
import { t } from "../words/language.js";

export function Help({ onClose }: { onClose(): void }): JSX.Element {
  const shortcuts: [keys: string[], does: string][] = [
    [["J", "K"], t("Следующий и предыдущий черновик", "Next and previous draft")],
    [["Control+Enter"], t("Отправить то, что на экране; подтвердить", "Send what is shown; confirm")],
    [["1", "9"], t("Выбрать исправление, с первого по девятое", "Choose a fix, from the first to the ninth")],
    [["E"], t("Править текст", "Edit the text")],
    [["A"], t("Одобрить как есть", "Approve as is")],
    [["R"], t("Отклонить", "Reject")],
    [["D"], t("Добавить в словарь", "Add to a dictionary")],
    [["G"], t("Решить всю группу", "Decide the whole group")],
    [["N"], t("Показать новые черновики", "Show new drafts")],
    [["V"], t("Показать, что изменилось в открытом черновике", "Show the open draft after someone changed it")],
    [["Q", "H"], t("Очередь и история", "Queue and history")],
    [["/"], t("Поиск", "Search")],
    [["F"], t("Остановить или возобновить отправку", "Freeze or resume sending")],
    [["Escape"], t("Закрыть окно или выйти из поля", "Close a dialog or leave a text box")],
  ];
  return (
    <Dialog title={t("Горячие клавиши", "Keyboard shortcuts")} onClose={onClose}>
      <div class="stack">
        <dl class="shortcuts">
          {shortcuts.map(([keys, does]) => (
            <div key={does}>
              <dt>
                {keys.map((name) => (
                  <Key key={name} name={name} />
                ))}
              </dt>
              <dd>{does}</dd>
            </div>
          ))}
        </dl>
        <Checkbox
          label={t("Одиночные клавиши включены (в любой раскладке)", "Single keys are on (in any keyboard layout)")}
          checked={singleKeys.value}
          onChange={(on) => {
            singleKeys.value = on;
          }}
        />
      </div>
    </Dialog>
  );
}
