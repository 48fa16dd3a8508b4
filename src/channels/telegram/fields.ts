import { render } from "../../check/render/index.js";
import type { Field, Format } from "../../check/types.js";
import { isObject, type Json, type JsonObject, valueAt } from "../../json.js";
import type { Outgoing } from "../channel.js";
import { ATTACH, chatKey, type Facts, factsOf, isTrue } from "./message.js";
import { type ProblemName, problem } from "./problems.js";
import { knownMethod } from "./table/methods.js";
import { type ObjectRule, type Rule, ruleOf, type TextRule } from "./table/rules.js";

export type TextField = Extract<Field, { type: "text" }>;

/** A field with what is needed to edit it, or to refuse it as Telegram would. */
export interface Part {
  field: Field;
  rule?: Rule;
  /** The path of the button, entity or preview that goes when this field is emptied. */
  removes?: string;
  /** Telegram's words, if it would refuse the field. */
  refusal?: string;
}

/** How much of a text is kept to read the next one with: room for a contact spelled out in words. */
export const TAIL = 120;
export const FILE_NAME = ".filename";

export const PARSE_MODES: ReadonlyMap<string, Format> = new Map([
  ["", "plain"],
  ["none", "plain"],
  ["html", "telegram-html"],
  ["markdownv2", "telegram-markdown-v2"],
  ["markdown", "telegram-markdown"],
]);

/** Some are top-level domains too, and any of them would hide the end of an address before it. */
const EXTENSION =
  /\.(?:pdf|docx?|xlsx?|pptx?|csv|txt|rtf|md|json|xml|html?|zip|rar|7z|jpe?g|png|gif|webp|heic|mp[34]|mov|m4a|og[ag]|wav|webm|tgs|dat|py|sh)$/i;
/** Telegram shows these without a name. */
const NAMELESS = /(?:^|\.)(?:photo|thumb|thumbnail|cover|sticker|voice|video_note)$/;
/** A folded line or an encoded value reads differently once a phone imports it. */
const ENCODED_VCARD = /\n[ \t]|encoding\s*=|quoted-printable|base64|\\\./i;
const JSON_ESCAPES = /(?:\\(?:u[\da-fA-F]{4}|["\\/bfnrt]))+/g;

/** Line breaks become spaces and quotes stay escaped, so that the text is still JSON after a moderator's edit. */
const unescaped = (data: string): string =>
  data.replace(JSON_ESCAPES, (run) => JSON.stringify(JSON.parse(`"${run}"`).replace(/[\n\r\t]/g, " ")).slice(1, -1));

const join = (path: string, key: string | number): string => (path === "" ? String(key) : `${path}.${key}`);

export const visibleText = ({ text, format = "plain" }: TextField): string => render(text, format).text;

function richText(value: Json | undefined): string {
  if (Array.isArray(value)) return value.map(richText).join("");
  if (!isObject(value)) return String(value ?? "");
  return richText(value.text ?? value.button ?? value.expression ?? value.alternative_text);
}

/** Walks a payload along its method's shape. */
class Reader {
  readonly parts: Part[] = [];
  /** These go last, so that a file's name is never taken for the draft's text while there is another. */
  readonly fileNames: Part[] = [];
  private readonly facts: Facts;
  private before: string | undefined;

  constructor(private readonly message: Outgoing) {
    this.facts = factsOf(message);
    this.before = this.facts.before;
  }

  object(rule: Pick<ObjectRule, "shape" | "removable" | "bare">, value: JsonObject, path: string): void {
    const first = this.parts.length;
    for (const key in rule.shape) {
      if (value[key] !== undefined) this.read(rule.shape[key] as Rule, value[key], join(path, key), value);
    }
    for (const [key, child] of Object.entries(value)) {
      if (child !== null && !ruleOf(rule.shape, key)) this.problem(join(path, key), "unknown-field");
    }
    const lead = this.parts[first];
    if (rule.removable && lead) lead.removes = path;
    if (rule.removable && rule.bare && value.text === "") this.problem(path, "blank-button");
  }

  /** For a method that the table lacks: any string in it may be shown. */
  anything(value: Json, path: string): void {
    if (typeof value === "string") this.read({ is: value.startsWith(ATTACH) ? "file" : "text" }, value, path, {});
    else if (typeof value === "object" && value !== null) {
      for (const [key, child] of Object.entries(value))
        if (!/(?:^|_)id$/.test(key)) this.anything(child, join(path, key));
    }
  }

  problem(name: string, reason: ProblemName, refusal?: string): void {
    this.parts.push({ field: problem(name, reason), refusal });
  }

  private read(rule: Rule, value: Json, name: string, parent: JsonObject): void {
    if (value === null || rule.is === "opaque") return;
    if (rule.is === "rich") this.rich(rule, value, name);
    else if (rule.is === "list" && Array.isArray(value)) {
      for (const [index, item] of value.entries()) this.read(rule.of, item, join(name, index), parent);
    } else if (rule.is === "list") this.read(rule.of, value, name, parent);
    else if (rule.is === "object" && isObject(value)) this.object(rule, value, name);
    else if (rule.is === "user" && isObject(value)) this.mention(String(value.id), name);
    else if (typeof value === "object") this.problem(name, "unreadable");
    else this.scalar(rule, String(value), name, parent);
  }

  private scalar(rule: Rule, value: string, name: string, parent: JsonObject): void {
    const add = (field: Field, removes?: string): unknown => value && this.parts.push({ field, rule, removes });
    const { staff, allow } = this.facts;
    if (rule.is === "text") this.text(rule, value, name, parent);
    else if (rule.is === "object" && rule.bare)
      add({ name, type: "text", text: value }, rule.removable ? name : undefined);
    else if (rule.is === "url") add({ name, type: "url", url: value });
    else if (rule.is === "contact") add({ name, type: "contact", kind: rule.kind, value });
    else if (rule.is === "fileUrl") add({ name, type: "media", url: value });
    else if (rule.is === "customEmoji") add({ name, type: "media", url: `tg://emoji?id=${value}` });
    else if (rule.is === "file") this.file(value, name, parent);
    else if (rule.is === "vcard" && !ENCODED_VCARD.test(value)) add({ name, type: "text", text: value });
    else if (rule.is === "origin" || rule.is === "replyChat") {
      const here = rule.is === "replyChat" && chatKey(value) === this.message.target.chatId;
      if (!here && !staff) this.problem(name, "copied");
    } else if (rule.is === "paid") {
      const used = rule.permission !== name || isTrue(value);
      if (used && !allow?.includes(rule.permission.toLowerCase())) this.problem(name, "paid");
    } else this.problem(name, "unreadable");
  }

  private text(rule: TextRule, text: string, name: string, parent: JsonObject): void {
    const format = rule.format ?? PARSE_MODES.get(String((rule.mode && parent[rule.mode]) ?? "").toLowerCase());
    if (!format) this.problem(name, "unreadable", "unsupported parse_mode");
    if (!format || text === "") return;
    const field: TextField = {
      name,
      type: "text",
      text: rule.json ? unescaped(text) : text,
      format,
      maxLength: rule.max,
    };
    if (format !== "plain") field.vouched = this.vouched(parent);
    if (rule.body) {
      field.before = this.before;
      this.before = undefined;
    }
    this.parts.push({ field, rule });
    // Under a name of its own, because an edit finds the text by its name.
    if (rule.holds) this.problem(join(name, rule.holds), rule.holds);
  }

  /** A mention of the reader, and a rich message's pointers to its own media, which are checked as files. */
  private vouched(parent: JsonObject): string[] {
    const ids = Array.isArray(parent.media) ? parent.media.map((item) => valueAt(item, "id")) : [];
    const pointers = ids.flatMap((id) =>
      ["photo", "video", "audio", "document"].map((type) => `tg://${type}?id=${id}`),
    );
    return [`tg://user?id=${this.message.target.chatId}`, ...pointers];
  }

  private rich(rule: Extract<Rule, { is: "rich" }>, value: Json, name: string): void {
    const text = rule.inner ? "" : richText(value);
    if (text !== "") {
      this.parts.push({ field: { name, type: "text", text, before: rule.body ? this.before : undefined }, rule });
      if (rule.body) this.before = text.slice(-TAIL);
    }
    if (isObject(value)) this.object(rule.node, value, name);
    else if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) this.rich({ ...rule, inner: true }, item, join(name, index));
    }
  }

  private mention(id: string, name: string): void {
    if (id !== this.message.target.chatId) this.parts.push({ field: { name, type: "url", url: `tg://user?id=${id}` } });
  }

  private file(value: string, name: string, parent: JsonObject): void {
    const add = (field: Field): unknown => this.parts.push({ field });
    if (value.startsWith(ATTACH)) {
      const upload = this.message.attachments.find((file) => file.name === value.slice(ATTACH.length));
      if (!upload) this.problem(name, "unreadable", `there is no file for ${name} in the request`);
      else {
        add({ name, type: "media", sha256: upload.sha256 });
        const text = upload.fileName.replace(EXTENSION, "");
        if (!NAMELESS.test(name) && parent.type !== "photo")
          this.fileNames.push({ field: { name: name + FILE_NAME, type: "text", text } });
      }
    } else if (/^\s*file:/i.test(value)) {
      // A local Bot API server would read this path from its own disk.
      this.problem(name, "unreadable", "a file on the server's disk cannot be checked; upload it instead");
    } else if (/[^\w=-]/.test(value)) add({ name, type: "media", url: value });
    else if (value !== "") add({ name, type: "media", fileId: value, sha256: uploadedAs(this.facts, value) });
  }
}

const uploadedAs = ({ files = {} }: Facts, fileId: string): string | undefined =>
  Object.hasOwn(files, fileId) ? files[fileId] : undefined;

export function partsOf(message: Outgoing): Part[] {
  const reader = new Reader(message);
  const method = knownMethod(message.operation);
  if (!method) reader.anything(message.payload, "");
  else if (method.shape) reader.object({ shape: method.shape }, message.payload, "");
  // Telegram takes an upload for the field of its name even when nothing points at it.
  for (const { name, sha256 } of message.attachments) {
    if (!reader.parts.some(({ field }) => field.type === "media" && field.sha256 === sha256))
      reader.problem(name, "unknown-field");
  }
  if (factsOf(message).stranger) reader.problem("chat_id", "recipient");
  return reader.parts.concat(reader.fileNames);
}

export const fieldsOf = (message: Outgoing): Field[] => partsOf(message).map(({ field }) => field);

/** The last part of the message's body as a reader sees it, if it has one. */
export function bodyText(message: Outgoing): string | undefined {
  const last = partsOf(message).findLast(({ rule }) => rule && "body" in rule && rule.body);
  return last && visibleText(last.field as TextField);
}

export const bodyEnd = (message: Outgoing): string | undefined => bodyText(message)?.slice(-TAIL);
