const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** Elements that set their text apart from their neighbours'. The `tg-` ones are those of Telegram's rich messages. */
export const BLOCKS = words(`address article aside blockquote body br button caption center dd details dialog dir div dl
  dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu nav ol
  optgroup option p pre section select summary table tbody td textarea tfoot th thead tr ul xmp tg-button
  tg-button-row tg-collage tg-document tg-map tg-math-block tg-slideshow tg-thinking`);

export const VOID = words("area base br col embed frame hr image img input keygen link meta param source track wbr");

/** Elements whose content a browser reads as text up to their end tag. */
export const RAW_TEXT = words("script style title textarea xmp iframe noembed noframes plaintext");

/** Elements that run code, rewrite attributes, or that browsers parse in more than one way. */
export const ACTIVE = words("script noscript animate set applet");

export const NEVER_SHOWN = words("template datalist noembed noframes rp");

/** Elements whose `href` is fetched, or moves every other address, without a click. */
export const FETCHES_HREF = words("link base image use feimage script");

export const FOLLOWED = words("href xlink:href action formaction cite longdesc url ping");
export const FETCHED = words("src srcset imagesrcset poster background data lowsrc dynsrc manifest codebase");

/** Attributes that hold layout, not words. All others are read. */
export const LAYOUT = words(`class id width height align valign border cellpadding cellspacing colspan rowspan span size
  face type rel target lang dir role charset http-equiv name for method loading sizes media xmlns xmlns:xlink viewbox d
  points transform x y x1 x2 y1 y2 cx cy r rx ry unix format lat long zoom`);

/** SVG attributes that take a CSS `url()`. */
export const PAINTS = words("fill stroke filter mask clip-path cursor marker-start marker-mid marker-end");
