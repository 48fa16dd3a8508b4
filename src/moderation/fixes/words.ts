/** Word lists are written with spaces between entries; `_` is a space inside one, and `*` any ending. */
const anyOf = (words: string): string =>
  `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", "\\s+").replaceAll("*", "\\p{L}*")})`;

const WORD_START = "(?<![\\p{L}\\d])";
const WORD_END = "(?![\\p{L}\\d])";

const MESSENGERS = "whats_?app whatsapp telegram viber wechat tg ватсап* вотсап* телеграм* вайбер* тг";
const PREPOSITIONS = "по на в во с со к через at on via by to with in";

/** The words that present a contact or a code, and mean nothing without it. */
const PRESENTING = anyOf(`
  ${PREPOSITIONS} ${MESSENGERS} наш* ваш* эт[оа]т? этому этой следующ* личн* персональн* официальн* электронн* горяч*
  лини[ияю] телефон* тел моб номер* почт[аеуы] адрес* e-?mail сайт* ссылк* страниц* канал* чат* аккаунт* ник бот[ауе]?
  промокод* промо-код* код[аеуы]? кодом купон* карт[аеуы] пароль ключ токен здесь тут
  our your the this phone tel number address site website link page channel account promo code coupon card password
  key token here`);

/** Verbs that would be left asking for the contact or the code. */
const NEEDING = anyOf(`
  (?:по|пере)?звон* (?:на)?пиш* напис* наб[еи]р* свяж* связ* обра[тщ]* использ* воспольз* введ* ввод* ввест* примен*
  укаж* перей[дт]* переход* за[йх]о?д* загля* посет* (?:по)?смотр* (?:про)?чита* скача* откр* подпи* отправ* пришл*
  перевед* переводите оплатите дарим держите ловите вот подробн* менеджер* вопрос*
  call dial text write email message contact reach use enter apply visit see open follow click send pay details`);

const CONJUNCTION = anyOf("или либо а_также и or and");

/** A clause that starts like this cannot stand alone. */
const SUBORDINATE = anyOf(`
  если когда чтобы что как где котор* поэтому так_как потому хотя пока при для по в_случае в_качестве в_знак за после
  пожалуйста также кстати например а но if when to for so which where that because as please also however but`);

/** A clause or sentence that starts like this leans on the one before. */
const REFERRING = anyOf(`
  он она они его е[её] это_займ* там туда по_не[йм]у? с_ним эт(?:от|а|у)_(?:промо)?(?:код|номер|ссылк|скидк)* (?:промо)?код_действ*
  скидка_действ* действует (?:просто_)?*[иь]те_(?:на_|по_)?н?(?:его|е[её])
  it there th(?:is|e)_(?:code|link|discount) (?:just_)?(?:enter|use|apply)_it valid`);

const ABBREVIATION = anyOf(
  "тел моб доб арт ул пр стр корп кв руб коп шт см мм напр им e\\.g i\\.e tel no mr mrs ms \\p{L}",
);

const pattern = (source: string): RegExp => new RegExp(source, "iu");

export const HAS_WORDS = /[\p{L}\d]/u;
export const LEAD_IN = pattern(`(?:${WORD_START}${PRESENTING}${WORD_END}\\.?[ \\u00a0:—–-]*)+$`);
export const NEEDS_OBJECT = pattern(`${WORD_START}${NEEDING}${WORD_END}`);
export const ENDS_IN_CONJUNCTION = pattern(`(?:,?\\s+${CONJUNCTION}|\\s+/)\\s+$`);
export const STARTS_WITH_CONJUNCTION = pattern(`^(?:,?\\s+${CONJUNCTION}|\\s+/|,)\\s+`);
export const STARTS_WITH_PREPOSITION = pattern(`^${anyOf(PREPOSITIONS)}\\s`);
export const CLAUSE_BREAK = new RegExp(
  `[,;]\\s+(?:${CONJUNCTION}\\s+)?|\\s+${anyOf("или либо or")}\\s+|\\s+${anyOf("и and")}\\s+(?=${NEEDING}${WORD_END})`,
  "giu",
);
export const IS_SUBORDINATE = pattern(`^${SUBORDINATE}${WORD_END}`);
export const REFERS_BACK = pattern(`^${REFERRING}${WORD_END}`);
export const ENDS_IN_ABBREVIATION = pattern(`(?:^|[\\s(.])${ABBREVIATION}$`);
export const NAMES_OTHER_NETWORK = pattern(
  `${WORD_START}${anyOf("whats_?app viber wechat skype instagram vk ватсап* вотсап* вайбер* скайп* инст[аеуы]* вк вконтакте")}${WORD_END}`,
);
export const NAMES_MESSENGER = pattern(`${WORD_START}${anyOf(MESSENGERS)}${WORD_END}`);
