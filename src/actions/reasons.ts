import type { Localized } from "../check/types.js";
import type { Problem } from "../gate/draft.js";

/** Why a call is rejected, or a person is asked. `{name}` is a parameter or a key of the context. */
const REASONS = {
  tool: { rejects: true, ru: "У этого агента нет такого инструмента.", en: "This agent has no such tool." },
  scenario: {
    rejects: true,
    ru: "У этого ключа нет сценария, а значит, и инструментов. Создайте ключ так: replywall keys add ИМЯ --scenario СЦЕНАРИЙ.",
    en: "This key has no scenario, and so no tools. Make one with: replywall keys add NAME --scenario SCENARIO.",
  },
  "unknown-scenario": {
    rejects: true,
    ru: "Сценария {name}, для которого создан этот ключ, нет в настройках магазина.",
    en: "This key was made for the scenario {name}, which is not in the shop's config.",
  },
  params: {
    rejects: true,
    ru: "Параметры не подходят под схему: {name}.",
    en: "The parameters do not fit the schema: {name}.",
  },
  context: {
    rejects: true,
    ru: "Приложение не передало в контексте значение {name}.",
    en: "The application gave no {name} in the context.",
  },
  "context-amount": {
    rejects: true,
    ru: 'Значение {name} в контексте должно быть числом не меньше нуля или строкой вида "5000.00".',
    en: 'In the context, {name} must be a number from zero up, or a decimal string such as "5000.00".',
  },
  "context-id": {
    rejects: true,
    ru: "Значение {name} в контексте должно быть непустой строкой, целым числом до 2^53 или их списком.",
    en: "In the context, {name} must be a non-empty string, an integer below 2^53, or a list of those.",
  },
  bind: {
    rejects: true,
    ru: "Параметр {name} не совпадает с данными приложения.",
    en: "The parameter {name} differs from the application's own value.",
  },
  cap: {
    rejects: true,
    ru: "Параметр {name} выходит за предел, заданный приложением.",
    en: "The parameter {name} is outside the application's limit.",
  },
  rate: {
    rejects: true,
    ru: "Исчерпан часовой лимит вызовов этого инструмента.",
    en: "This tool's hourly limit is used up.",
  },
  "daily-cap": {
    rejects: true,
    ru: "Сумма {name} за сутки превысила бы лимит.",
    en: "The day's total of {name} would pass its limit.",
  },
  split: {
    rejects: false,
    ru: "Вместе с прежними вызовами за сутки {name} превышает предел, заданный приложением.",
    en: "Together with the day's earlier calls, {name} passes the application's limit.",
  },
  amount: {
    rejects: false,
    ru: "Значение {name} выше порога, до которого агент решает сам.",
    en: "The value of {name} is above what the agent may decide alone.",
  },
  always: {
    rejects: false,
    ru: "Это действие всегда подтверждает человек.",
    en: "A person always confirms this action.",
  },
  trust: {
    rejects: false,
    ru: "Действие подсказал источник, которому мало доверия.",
    en: "A source that is not trusted enough prompted this action.",
  },
} as const satisfies Record<string, Localized & { rejects: boolean }>;

export interface Objection {
  reason: keyof typeof REASONS;
  name?: string;
  /** The figure that the call went past. */
  limit?: number | undefined;
}

/** The limit stays out of the wording, which an agent can read: it would learn how much goes through unseen. */
export type ActionProblem = Problem & Pick<Objection, "limit">;

export const rejects = ({ reason }: Objection): boolean => REASONS[reason].rejects;

export function toProblem({ reason, name = "", limit }: Objection): ActionProblem {
  const { ru, en } = REASONS[reason];
  const wording = { ru: ru.replace("{name}", () => name), en: en.replace("{name}", () => name) };
  return {
    type: "problem",
    name: reason === "params" || reason === "unknown-scenario" || !name ? "params" : name,
    kind: "rule",
    code: `action.${reason}`,
    wording,
    limit,
  };
}
