// How the Bot API server reads a request. It shares no code with the gateway, so that each can catch the other out.
import { buffer } from "node:stream/consumers";
import { unzipSync } from "node:zlib";

const JSON_TOKEN = /"(?:[^"\\]|\\.)*"|[{}[\],:]|[^\s{}[\],:"]+/gs;

/** The top-level pairs in order, each value as a string. Those read before a fault still count. */
function jsonPairs(source) {
  const pairs = [];
  let depth = 0;
  let name;
  let start;
  try {
    for (const { 0: token, index } of source.matchAll(JSON_TOKEN)) {
      if (depth === 1 && (token === "," || token === "}") && name !== undefined) {
        const value = source.slice(start, index).trim();
        pairs.push([name, value.startsWith('"') ? JSON.parse(value) : value]);
        name = undefined;
      } else if (depth === 1 && token === ":") start = index + 1;
      else if (depth === 1 && name === undefined && token.startsWith('"')) name = JSON.parse(token);
      if (token === "{" || token === "[") depth++;
      if (token === "}" || token === "]") depth--;
    }
  } catch {}
  return pairs;
}

function multipart(body, boundary) {
  const pairs = [];
  const files = {};
  for (const part of `\r\n${body.toString("latin1")}`.split(`\r\n--${boundary}`).slice(1, -1)) {
    const cut = part.indexOf("\r\n\r\n");
    const headers = Buffer.from(part.slice(0, cut), "latin1").toString();
    const bytes = Buffer.from(part.slice(cut + 4), "latin1");
    const name = /[; ]name="([^"]*)"/.exec(headers)[1];
    const fileName = /filename=(?:"([^"]*)"|([^\r;]*))/.exec(headers);
    if (fileName) files[name] ??= { fileName: decodeURIComponent(fileName[1] ?? fileName[2]), bytes };
    else pairs.push([name, bytes.toString()]);
  }
  return { pairs, files };
}

/** Query and body join one list, in which the first occurrence of a name wins. Every value is a string. */
export function decode(query, contentType, body) {
  const type = contentType.toLowerCase();
  let found = { pairs: [], files: {} };
  if (type.includes("multipart/form-data")) found = multipart(body, /boundary="?([^";]+)/i.exec(contentType)[1]);
  else if (type.includes("application/json")) found.pairs = jsonPairs(body.toString());
  else if (type.includes("x-www-form-urlencoded")) found.pairs = [...new URLSearchParams(body.toString())];
  const strings = Object.fromEntries([...new URLSearchParams(query), ...found.pairs].reverse());
  return { strings, files: found.files };
}

export async function readBody(request) {
  const body = await buffer(request);
  return request.headers["content-encoding"] ? unzipSync(body) : body;
}

const TEXTS =
  /^(text|caption|question|title|description|name|data|payload|secret_token|phone_number|.*(query|file)_id)$/;

/** The strings as the values they stand for, which is handier to assert on. */
export function typed(strings) {
  const value = (name, text) => {
    if (TEXTS.test(name) || !/^(?:[[{]|-?\d{1,15}(?:\.\d+)?$|true$|false$)/.test(text)) return text;
    try {
      return JSON.parse(text);
    } catch {
      return text;
    }
  };
  return Object.fromEntries(Object.entries(strings).map(([name, text]) => [name, value(name, text)]));
}
