import type { Field, Localized } from "../../check/types.js";

const PROBLEMS = {
  "unknown-field": {
    ru: "В запросе есть незнакомое поле. Неизвестно, что из него увидит читатель.",
    en: "The request has a field that is not known, so what a reader would see of it is not known either.",
  },
  unreadable: {
    ru: "Поле заполнено так, что его нельзя прочитать и проверить.",
    en: "The field is filled in a way that cannot be read and checked.",
  },
  copied: {
    ru: "Это копия, пересылка, созданный ранее виджет или цитата из другого чата. Содержимое нельзя проверить.",
    en: "This is a copy, a forward, a widget made earlier or a quote from another chat. Its content cannot be checked.",
  },
  widget: {
    ru: "Это виджет, то есть программа. Нельзя проверить, что она покажет и куда поведёт читателя.",
    en: "This is a widget, which is a program. What it will show and where it will lead cannot be checked.",
  },
  wallet: {
    ru: "Это адрес криптокошелька. Читатель может перевести на него деньги.",
    en: "This is the address of a crypto wallet. A reader could send money to it.",
  },
  recipient: {
    ru: "Этот чат не писал боту и не указан в списке получателей.",
    en: "This chat has not written to the bot and is not a listed recipient.",
  },
  paid: {
    ru: "Сообщение тратит или запрашивает деньги, а настройки этого не разрешают.",
    en: "The message spends or asks for money, which the config does not allow.",
  },
  "blank-button": {
    ru: "У кнопки нет надписи. Чтобы убрать кнопку, очистите её адрес.",
    en: "The button has no label. To remove the button, empty its address.",
  },
} as const satisfies Record<string, Localized>;

export type ProblemName = keyof typeof PROBLEMS;

export function problem(name: string, reason: ProblemName): Field {
  return { name, type: "problem", kind: "rule", code: `rule.${reason}`, wording: PROBLEMS[reason] };
}
