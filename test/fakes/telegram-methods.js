// What the fake Bot API does with the calls that change a chat.
import { createHash } from "node:crypto";

export class Failure extends Error {
  constructor(status, description, parameters) {
    super(description);
    Object.assign(this, { status, parameters });
  }
}

const bad = (reason) => new Failure(400, `Bad Request: ${reason}`);
const unparsed = (reason) => bad(`can't parse entities: ${reason}`);

const TAGS = /^(?:a|b|strong|i|em|u|ins|s|strike|del|code|pre|blockquote|span|tg-spoiler|tg-emoji|tg-time)$/;
const NAMED = { lt: "<", gt: ">", amp: "&", quot: '"' };
const unescapeHtml = (html) =>
  html.replace(/&(?:(lt|gt|amp|quot)|#(\d+));?/g, (_, name, code) => NAMED[name] ?? String.fromCodePoint(code));

function parseHtml(html) {
  const open = [];
  const entities = [];
  let text = "";
  for (const [token, closes, name = ""] of html.matchAll(/<(\/?)([^\s>]*)[^>]*>?|[^<]+/g)) {
    const tag = name.toLowerCase();
    if (closes === undefined) text += unescapeHtml(token);
    else if (!closes) {
      if (!TAGS.test(tag) || !token.endsWith(">")) throw unparsed(`Unsupported start tag "${tag}"`);
      open.push({ tag, offset: text.length, url: /href="([^"]*)"/.exec(token)?.[1] });
    } else {
      const { tag: expected, offset, url } = open.pop() ?? {};
      if (!expected || (tag && tag !== expected)) throw unparsed(`Unmatched end tag "${tag}"`);
      if (url) entities.push({ type: "text_link", offset, length: text.length - offset, url: unescapeHtml(url) });
    }
  }
  if (open.length > 0) throw unparsed(`Can't find end tag corresponding to start tag "${open.at(-1).tag}"`);
  return { text, entities };
}

/** Enough of both Markdowns to refuse what bots usually get wrong. */
function parseMarkdown(source, second) {
  const open = new Set();
  const text = source.replace(/\\(.)|`+([^`]*)`+|\[([^\]]*)\]\([^)]*\)|./gs, (token, escaped, code, label) => {
    if ((escaped ?? code ?? label) !== undefined) return escaped ?? code ?? label;
    if ((second ? "*_~|`" : "*_`").includes(token)) {
      if (!open.delete(token)) open.add(token);
      return "";
    }
    if (second && "[]()#+-={}.!".includes(token)) throw unparsed(`Character '${token}' is reserved`);
    return token;
  });
  if (open.size > 0) throw unparsed("Can't find end of the entity");
  return { text, entities: [] };
}

function formatted(source, mode, entities) {
  const name = String(mode ?? "").toLowerCase();
  if (name === "" || name === "none") return { text: source, entities: entities ?? [] };
  if (name === "html") return parseHtml(source);
  if (name === "markdown" || name === "markdownv2") return parseMarkdown(source, name === "markdownv2");
  throw bad("unsupported parse_mode");
}

function checkButtons(markup) {
  for (const button of markup?.inline_keyboard?.flat() ?? []) {
    if (Buffer.byteLength(button.callback_data ?? "") > 64) throw bad("BUTTON_DATA_INVALID");
    if (Object.keys(button).length < 2) throw bad("text buttons are unallowed in the inline keyboard");
  }
  return markup?.inline_keyboard?.length ? markup : undefined;
}

function textOf(params) {
  if (params.rich_message) return { rich_message: params.rich_message };
  const { text, entities } = formatted(params.text ?? "", params.parse_mode, params.entities);
  if (!text.trim()) throw bad("message text is empty");
  if ([...text].length > 4096) throw bad("message is too long");
  return { text: text.trim(), entities: entities.length > 0 ? entities : undefined };
}

function captionOf(params) {
  if (!params.caption) return { caption: undefined };
  const { text } = formatted(params.caption, params.parse_mode);
  if ([...text].length > 1024) throw bad("message caption is too long");
  return { caption: text };
}

export const chatOf = (id) =>
  Number(id) > 0
    ? { id: Number(id), type: "private", first_name: `User ${id}` }
    : { id: Number(id) || -1_000_000_000_001, type: "supergroup", title: `Group ${id}` };

const MEDIA = ["photo", "video", "animation", "audio", "document", "voice", "video_note", "sticker"];

/** The chats and files of one bot. `run` takes a method's name in lower case, and returns undefined for others. */
export function createChats(bot) {
  const chats = new Map();
  const stored = new Map();
  const messagesIn = (id) => chats.get(chatOf(id).id) ?? chats.set(chatOf(id).id, new Map()).get(chatOf(id).id);
  let lastId = 0;

  function add(chatId, content) {
    const message = { message_id: ++lastId, from: bot, chat: chatOf(chatId), date: Math.floor(Date.now() / 1000) };
    messagesIn(chatId).set(lastId, Object.assign(message, content));
    return message;
  }

  function addFile(bytes) {
    const hash = createHash("sha256").update(bytes).digest("hex");
    const file = { file_id: `AgAC${hash.slice(0, 40)}`, file_unique_id: hash.slice(0, 12), file_size: bytes.length };
    stored.set(file.file_id, { file: { ...file, file_path: `files/${file.file_unique_id}.dat` }, bytes });
    return file;
  }

  function mediaOf(type, value, files) {
    const upload = files[String(value ?? `attach://${type}`).replace("attach://", "")];
    if (!upload && (!value || String(value).startsWith("attach://"))) throw bad(`there is no ${type} in the request`);
    const file = stored.get(value)?.file ?? addFile(upload?.bytes ?? Buffer.from(String(value)));
    const sized = { ...file, width: 1, height: 1, duration: 1, length: 1 };
    return { [type]: type === "photo" ? [sized] : sized };
  }

  function send(params, content) {
    if (params.chat_id === undefined) throw bad("chat_id is empty");
    const repliedId = params.reply_parameters?.message_id ?? params.reply_to_message_id;
    const replied = messagesIn(params.reply_parameters?.chat_id ?? params.chat_id).get(Number(repliedId));
    const lenient = params.reply_parameters?.allow_sending_without_reply ?? params.allow_sending_without_reply;
    if (repliedId && !replied && !lenient) throw bad("message to be replied not found");
    return add(params.chat_id, {
      ...content,
      message_thread_id: params.message_thread_id,
      reply_to_message: replied && { ...replied, reply_to_message: undefined },
      reply_markup: checkButtons(params.reply_markup),
    });
  }

  function edit(params, content) {
    if (params.inline_message_id) return true;
    const message = messagesIn(params.chat_id).get(Number(params.message_id));
    if (!message) throw bad("message to edit not found");
    if (message.from.id !== bot.id) throw bad("message can't be edited");
    const change = { ...content, reply_markup: checkButtons(params.reply_markup) };
    if (JSON.stringify({ ...message, ...change }) === JSON.stringify(message) && !change.entities) {
      throw bad(
        "message is not modified: specified new message content and reply markup are exactly the same as a current content and reply markup of the message",
      );
    }
    return Object.assign(message, change, { edit_date: Math.floor(Date.now() / 1000) });
  }

  const copy = (params, id = params.message_id) =>
    send(params, { text: messagesIn(params.from_chat_id).get(Number(id))?.text });
  const copyAll = (params) => params.message_ids.map((id) => ({ message_id: copy(params, id).message_id }));

  const methods = {
    sendmessage: (params) => send(params, textOf(params)),
    sendrichmessage: (params) => send(params, textOf(params)),
    sendmediagroup: (params, files) =>
      params.media.map((item) => send(params, { ...mediaOf(item.type, item.media, files), ...captionOf(item) })),
    sendwidget: (params) =>
      send(params, { widget: { html: params.html, id: params.is_shared && `widget${lastId}` }, ...captionOf(params) }),
    forwardmessage: (params) => copy(params),
    copymessage: (params) => ({ message_id: copy(params).message_id }),
    forwardmessages: copyAll,
    copymessages: copyAll,
    editmessagetext: (params) => edit(params, textOf(params)),
    editmessagecaption: (params) => edit(params, captionOf(params)),
    editmessagereplymarkup: (params) => edit(params, {}),
    editmessagemedia: (params, files) => edit(params, mediaOf(params.media.type, params.media.media, files)),
    deletemessage(params) {
      if (messagesIn(params.chat_id).delete(Number(params.message_id))) return true;
      throw bad("message to delete not found");
    },
    deletemessages: (params) => Boolean(params.message_ids.map((id) => messagesIn(params.chat_id).delete(id))),
    getchat: (params) => ({ ...chatOf(params.chat_id), accent_color_id: 0, max_reaction_count: 11 }),
    getfile(params) {
      if (!stored.has(params.file_id)) throw bad("invalid file_id");
      return stored.get(params.file_id).file;
    },
  };
  for (const type of MEDIA) {
    methods[`send${type.replace("_", "")}`] = (params, files) =>
      send(params, { ...mediaOf(type, params[type], files), ...captionOf(params) });
  }
  for (const name of ["contact", "location", "venue", "poll", "dice", "invoice", "game", "checklist", "paidmedia"]) {
    methods[`send${name}`] = (params) => send(params, {});
  }
  methods.sendlivephoto = methods.sendphoto;

  return {
    add,
    addFile,
    messages: (chatId) => [...messagesIn(chatId).values()],
    download: (path) => [...stored.values()].find(({ file }) => file.file_path === path)?.bytes,
    run: (method, params, files) => (Object.hasOwn(methods, method) ? methods[method](params, files) : undefined),
  };
}
