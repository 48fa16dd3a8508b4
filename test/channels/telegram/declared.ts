// Reads the Bot API out of @grammyjs/types, so that tests can hold the table against it.
import { readdirSync, readFileSync } from "node:fs";

const folder = new URL("../../../node_modules/@grammyjs/types/", import.meta.url);
const source = readdirSync(folder)
  .filter((name) => name.endsWith(".d.ts"))
  .map((name) => readFileSync(new URL(name, folder), "utf8"))
  .join("\n")
  .replace(/\/\*\*.*?\*\//gs, "")
  .replace(/`[^`]*`/g, '"r"');

const membersOf = (body) => Array.from(body.matchAll(/(\w+)\??: ([^;]+);/g), ([, name, type]) => [name, type]);

const interfaces = new Map();
const spaces = Array.from(source.matchAll(/namespace (\w+) \{.*?\n\}/gs));
for (const { 1: name, 2: base, 3: body, index } of source.matchAll(
  /interface (\w+)(?:<F>)?(?: extends (\w+))? \{([^{}]*)\}/g,
)) {
  const space = spaces.find((one) => one.index < index && index < one.index + one[0].length)?.[1];
  const prefix = space ? `${space}.` : "";
  interfaces.set(prefix + name, { base: base && prefix + base, members: membersOf(body) });
}
const aliases = new Map(
  Array.from(source.matchAll(/type (\w+)(?:<F>)? = ([^;{]+);/g), ([, name, type]) => [name, type]),
);

const methodsSource = /type ApiMethods<F> = \{.*?\n\};/s.exec(source)[0];
export const DECLARED = new Map(
  Array.from(
    methodsSource.matchAll(/\n {4}(\w+)(?:\((?:args\??: \{(.*?)\})?\)|: ApiMethods)/gs),
    ([, name, body = ""]) => [name, membersOf(body)],
  ),
);

/** Splits a union, but not inside angle brackets or parentheses. */
const variantsOf = (type) => type.match(/(?:<(?:[^<>]|<[^<>]*>)*>|\([^()]*\)|[^|])+/g).map((one) => one.trim());

function* leavesOfMembers(members, path, seen) {
  for (const [name, type] of members) yield* leavesOfType(type, [...path, name], seen);
}

function* leavesOfType(union, path, seen) {
  for (const type of variantsOf(union)) {
    const item = /^(?:readonly )?(.*)\[\]$|^(?:Readonly)?Array<(.*)>$/.exec(type);
    const name = /^(?:Omit<)?([\w.]+)/.exec(type)?.[1];
    if (item) yield* leavesOfType(item[1] ?? item[2], [...path, 0], seen);
    else if (/^(?:string|F)$|^\(string/.test(type)) yield { path, type: "string" };
    else if (/^(?:number|boolean|true|\d.*|".*"|Exclude<.*|LanguageCode)$/.test(type)) yield { path, type: "fixed" };
    else if (!interfaces.has(name) && !aliases.has(name)) throw new Error(`Cannot read the type ${type} at ${path}`);
    // Rich blocks and texts nest without end. Each is opened once on a path, and a text's plain form once more.
    else if (seen.includes(name)) yield* name === "RichText" ? [{ path, type: "string" }] : [];
    else if (aliases.has(name)) yield* leavesOfType(aliases.get(name), path, [...seen, name]);
    else {
      const { base, members } = interfaces.get(name);
      yield* leavesOfMembers([...(interfaces.get(base)?.members ?? []), ...members], path, [...seen, name]);
    }
  }
}

/** Every scalar that a method's request can hold: its path, and whether it is a free string. */
export function leavesOf(method) {
  const leaves = [...leavesOfMembers(DECLARED.get(method), [], [])];
  return [...new Map(leaves.map((leaf) => [`${leaf.path.join(".")} ${leaf.type}`, leaf])).values()];
}

/** A request with this one value in it. */
export const requestWith = (path, value) =>
  path.reduceRight((inner, key) => (key === 0 ? [inner] : { [key]: inner }), value);

/** Strings that no reader is shown, by the end of their path. Listed here apart from the table, as a second opinion. */
const UNSEEN = new RegExp(
  `(?:^|[. ])(?:${[
    "(?:\\w+_query|business_connection|inline_message|message_effect|poll_option|foursquare|google_place|gift|owned_gift|telegram_payment_charge|file)_id",
    "errors.0.type|entities.0.type|\\w+_entities.0.type|chat_id|id|offset|next_offset|callback_data|\\w*parse_mode|payload|provider_token|provider_data|start_parameter",
    "foursquare_type|google_place_type|game_short_name|country_codes.0|emoji_list.0|custom_emoji_ids.0|invite_link|old_sticker",
    "anchor_name|reference_name|(?:rich_message|quote_rich_texts)\\..*\\.name|\\w+_hash|file_hashes.0|field_name",
    // Telegram takes only the id of a mentioned user, and only its own icons for a topic.
    "user\\.\\w+|\\w+ForumTopic icon_custom_emoji_id|sendDice emoji|(?:sendInvoice|createInvoiceLink) currency",
    // These only say which gift to look up and which widget to change.
    "getUniqueGift name|editSharedWidgetData widget_id",
    "(?!createNew)\\w*Sticker\\w* name|(?:setSticker|deleteSticker)\\w+ sticker|setWebhook \\w+",
  ].join("|")})$`,
);

export const isSeen = (method, { path, type }) => type === "string" && !UNSEEN.test(`${method} ${path.join(".")}`);
