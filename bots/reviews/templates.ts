import { createHash } from "node:crypto";

const NAME = /\{\s*(?:name|имя)\s*\}/giu;

export const unknownPlaceholder = (template: string): string | undefined =>
  /\{[^{}]*\}/.exec(template.replace(NAME, ""))?.[0];

/** What the marketplaces show in place of a hidden name. */
const NOBODY = /^(покупатель|пользователь|аноним|имя|гость)$/iu;

/** A buyer can call themselves anything, so only the first word of what looks like a name is repeated. */
function firstName(author = ""): string | undefined {
  const name = /^(\p{L}{2,20}(?:-\p{L}{2,20})?)(?: \p{L}{1,20}\.?)?$/u.exec(author.trim())?.[1];
  return name === undefined || NOBODY.test(name) ? undefined : name;
}

/** With no name, its comma goes too: "Hello, {name}!" becomes "Hello!", and "{name}, thank you" becomes "Thank you". */
function withoutName(template: string): string {
  const opening = new RegExp(`(^\\s*|[.!?]\\s+|\\n)${NAME.source}[,!.]?\\s*(.?)`, "giu");
  return template
    .replace(opening, (_, before: string, first: string) => before + first.toUpperCase())
    .replace(new RegExp(`, *${NAME.source},| *,? *${NAME.source}`, "giu"), "");
}

/** One of the templates, always the same for one `id`, so that a dry run shows what a real one sends. */
export function fillTemplate(templates: readonly string[], id: string, author?: string): string {
  const template = templates[createHash("sha256").update(id).digest().readUInt32BE() % templates.length] as string;
  const name = firstName(author);
  return name === undefined ? withoutName(template) : template.replace(NAME, name);
}
