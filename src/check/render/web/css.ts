/** What a style sheet or `style` attribute does that matters to a reader. */
export interface Styling {
  urls: string[];
  /** Strings that it prints, through `content` or a list's markers. */
  printed: string[];
  /** Takes the text out of sight, or shows it in another order. */
  hides: boolean;
  inline: boolean;
  color: string | undefined;
  background: string | undefined;
}

const ESCAPE = /\\(?:([0-9a-f]{1,6})\s?|(.))/gis;
const COMMENT = /\/\*.*?(?:\*\/|$)/gs;
const URL_CALL = /(?:url|src)\(\s*(?:"([^"]*)|'([^']*)|([^)]*))|@import\s*(?:"([^"]*)|'([^']*))/gi;
const STRING = /"([^"]*)"?|'([^']*)'?/g;

/** Lengths in pixels, roughly: enough to tell tiny and far away from ordinary. */
const PIXELS: Readonly<Record<string, number>> = {
  em: 16,
  rem: 16,
  "%": 0.16,
  pt: 1.33,
  vw: 10,
  vh: 10,
  cm: 38,
  in: 96,
};

function pixels(value: string): number {
  const unit = /^[-+.\d]+([a-z%]*)/.exec(value)?.[1] ?? "";
  return Number.parseFloat(value) * (Object.hasOwn(PIXELS, unit) ? (PIXELS[unit] as number) : 1);
}

const faint = (value: string): boolean => Number.parseFloat(value) / (value.includes("%") ? 100 : 1) <= 0.1;
const tiny = (value: string): boolean => pixels(value) < 4;
const far = (value: string): boolean =>
  value.split(/[\s(,]+/).some((part) => pixels(part) <= -300 || pixels(part) >= 2000);
/** A value computed from others cannot be judged without a browser. */
const computed = (value: string): boolean => /(?:var|calc|min|max|clamp)\(/.test(value);

const HIDING: readonly (readonly [property: RegExp, hides: (value: string) => boolean])[] = [
  [/^display$/, (value) => value === "none" || computed(value)],
  [/^(?:content-)?visibility$/, (value) => value === "hidden" || value === "collapse" || computed(value)],
  [/^(?:fill-)?opacity$|^zoom$|^scale$/, (value) => faint(value) || computed(value)],
  [/^font-size$/, tiny],
  [/^font$/, (value) => value.split(/\s+/).some((part) => /^0(?![.\d])|^[.\d]+[a-z%]/.test(part) && tiny(part))],
  [/^(?:left|right|top|bottom|inset|text-indent|translate|margin(?:-[a-z-]+)?)$/, far],
  [/^transform$/, (value) => /scale[xy]?\(\s*(?:-|0?\.0|0\s*[,)])/.test(value) || far(value)],
  [/^filter$/, (value) => /opacity\(\s*(?:0?\.0|0\s*%?\))|blur\(/.test(value)],
  [/^clip(?:-path)?$/, (value) => value !== "none" && value !== "auto"],
  [/^unicode-bidi$/, (value) => value.includes("override")],
];

/** A colour as `#rrggbb`, `transparent`, or the name it was given. */
export function readColor(written: string): string {
  const value = written.trim().toLowerCase();
  const call = /^(rgb|hsl)a?\(([^)]*)/.exec(value);
  if (call) {
    const parts = (call[2] as string).trim().split(/[\s,/]+/);
    if (faint(parts[3] ?? "1")) return "transparent";
    if (call[1] === "hsl") return Number.parseFloat(parts[2] ?? "") >= 95 ? "#ffffff" : value;
    const channel = (part: string): number => Math.round(Number.parseFloat(part) * (part.endsWith("%") ? 2.55 : 1));
    return `#${parts
      .slice(0, 3)
      .map((part) => Math.min(255, channel(part)).toString(16).padStart(2, "0"))
      .join("")}`;
  }
  if (/^(?:(?:ghost|floral)?white(?:smoke)?|snow|ivory)$/.test(value)) return "#ffffff";
  if (value === "black") return "#000000";
  const hex = /^#?[0-9a-f]{3,8}$/.test(value) ? value.replace("#", "") : undefined;
  if (hex === undefined) return value;
  const full = hex.length <= 4 ? hex.replace(/./g, "$&$&") : hex;
  return /^.{6}[01].$/.test(full) ? "transparent" : `#${full.slice(0, 6)}`;
}

/** Whether text of one colour cannot be read on another. */
export function blendsIn(color: string, background: string): boolean {
  if (color === "transparent" || color === background) return true;
  const channel = (hex: string, at: number): number => Number.parseInt(hex.slice(at, at + 2), 16);
  return (
    color[0] === "#" &&
    background[0] === "#" &&
    [1, 3, 5].every((at) => Math.abs(channel(color, at) - channel(background, at)) < 20)
  );
}

function decodeEscape(_: string, hex: string | undefined, character: string | undefined): string {
  return hex
    ? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff))
    : character === "\n"
      ? ""
      : (character ?? "");
}

const stringsIn = (value: string): string[] =>
  Array.from(value.matchAll(STRING), (match) => match[1] ?? match[2] ?? "");

export function readCss(written: string): Styling {
  const styling: Styling = {
    urls: [],
    printed: [],
    hides: false,
    inline: false,
    color: undefined,
    background: undefined,
  };
  const css = written.replace(ESCAPE, decodeEscape);
  const bare = css.replace(COMMENT, "");
  // A comment's opener can stand inside an address, and a comment can stand before one: both readings count.
  for (const reading of bare === css ? [css] : [css, bare]) {
    for (const match of reading.matchAll(URL_CALL)) styling.urls.push(match.slice(1).join(""));
    const imageSet = reading.search(/image-set\(/i);
    if (imageSet >= 0) styling.urls.push(...stringsIn(reading.slice(imageSet)));
  }

  let flat = false;
  let clipped = false;
  for (const declaration of bare.split(/[;{}]/)) {
    const colon = declaration.indexOf(":");
    if (colon < 0) continue;
    const property = declaration.slice(0, colon).trim().toLowerCase();
    const value = (declaration.slice(colon + 1).split("!")[0] as string).trim().toLowerCase();
    if (/^(?:content|quotes|list-style(?:-type)?)$/.test(property))
      styling.printed.push(stringsIn(declaration).join(""));
    else if (property === "color" || property === "-webkit-text-fill-color") styling.color = readColor(value);
    else if (property === "background" || property === "background-color") styling.background = readColor(value);
    else if (/^(?:max-)?(?:width|height)$/.test(property)) flat ||= tiny(value) && !value.endsWith("%");
    else if (property.startsWith("overflow")) clipped ||= value !== "visible";
    else styling.hides ||= HIDING.some(([name, hides]) => name.test(property) && hides(value));
    if (property === "display") styling.inline = value.startsWith("inline") || value === "contents";
  }
  styling.hides ||= flat && clipped;
  return styling;
}
