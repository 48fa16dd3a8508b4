import { Vocabulary } from "./vocabulary.js";

/** Benefits that any amount next to them makes concrete. */
export const BENEFITS = new Vocabulary({
  ru: `скид(к|оч|ос|он)*, кешб*, кэшб*, к(е|э)ш[ -]б(е|э)к*, кешь*, бонус*, дисконт*, дешевле, выгод(а|у|ой|нее), распродаж*, сэконом*, скин(ем|у|уть), скост*, уступ(им|лю|ить), сброс(им|ить), сброшу, срежу, срежем, отминус*,
    (сниз|уменьш|сниж)* (вам )?(цен|сумм|стоимост)*, (цен|сумм|стоимост)* ([а-я]+ )?(сниз|уменьш|сниж|ниже|меньше|упад)*, подарочн* (сертификат|карт)*, сертификат* (на|номиналом),
    промокод*, купон*, ваучер*`,
  en: `discount*, cash ?back, bonus*, rebate*, reward*, voucher*, coupon*, promo*, store credit, gift (card|certificate), cheaper, sale, goodwill,
    (reduc|lower|cut|drop)* (the|your) (price|total|bill), price (cut|drop|reduction), knock*, shave, markdown, saving`,
  other: "зніжк*, знижк*, жеңілдік*, 优惠, 折扣, 返现, 红包, 立减",
});

/** Verbs that hand over money or points. */
export const GRANTS = new Vocabulary({
  ru: `дарим, дарю, подарим, в подарок, подарок, начисл(им|ю|яем|ен*|ил*), зачислим, переведём, переведу, перечислим, выплатим, заплатим, пополним, закинем, положим, дадим, компенсаци*, компенсируем,
    получите, отблагодар(им|ю), вычтем, вычту, спишу, накин(у|ем), закину, кин(у|ем), подкин(у|ем), перечислю, выплачу, заплачу, подарю, положу, (ваше|вам) вознаграждение, вознаграждение за (отзыв|оценку)`,
  en: "credit(ed)?, gift you, as a gift, give you, send you, pay you, (you will|you'll) (get|receive), earn, save, compensat*, award*, add(ed)?, top up, deduct*",
});

export const REFUNDS = new Vocabulary({
  ru: "верн(ём|у|ули|ут|ётся|утся|уть), возвра(т|щ)*, возме(ст|щ)*, уплач*, оплач*, переплат*, списанн*, разниц*, стоимост*, за (доставку|товар|пересылку|ремонт|заказ), расход*, полн(ую|ая|ой|остью), обратно",
  en: "refund*, reimburs*, return*, you paid, charged, overcharge*, difference, back to your, full",
});

/** Why a shop would give something away. */
export const REASONS = new Vocabulary({
  ru: "с нас, от нас, за (ваш |ваше |ваши )?(неудобств|ожидани|терпени|задержку|отзыв|пять зв|5 зв)*, в качестве (извинени|компенсаци|благодарност)*, с каждой покупки",
  en: "on us, for (the|your) (trouble|inconvenience|wait|patience|review), as an? (apology|thank-you|thank you)",
});

/** What turns a refund into a bribe. */
export const FOR_A_REVIEW = new Vocabulary({
  ru: `за (ваш |честный |хороший |положительный |новый )?(отзыв|оценку|фото|видео|пять зв|5 зв|пятёрку|удаление|изменение|исправление|подписку|репост)*,
    (измен|исправ|удал|обнов|остав|дополн|постав|повыс)* (свой |ваш |вашу )?(отзыв|оценк|пять|5 зв)*, следующ* (заказ|покупк)*`,
  en: "for (a|your|the) ([a-z5-]+ )?(review|rating), (update|change|remove|delete|leave|edit) (a|your|the) ([a-z5-]+ )?(review|rating), next (order|purchase)",
});

/** Where money is sent, whatever the verb. */
export const PAYOUTS = new Vocabulary({
  ru: "на (ваш |вашу )?(карт(у|очку)|телефон|номер|счёт|баланс|кошел(ёк|ек)), переводом, по сбп, наличными",
  en: "to your (card|account|phone|wallet), by transfer, in cash, is yours",
});

/** Right before an amount, these make it a price, a threshold or some other measure. */
export const NOT_BENEFIT_BEFORE = new Vocabulary({
  ru: `от, свыше, дороже, дешевле, всего, набрать, более, больше, сверх, выше, сто(ит|ят|ил*|ить), обойдётся в, за, вместо, итого, к оплате, (заказ|покупк|корзин|товар|чек)(а|е|у|и|ах|ов)? на( сумму)?, на сумму,
    цен(а|е|ой|у)( товара)?( со скидкой| с учётом скидки| по акции| без скидки)?( составит| составляет| будет| была)?, ндс, предоплат*, комисси*, состав*е, состав, влажност*, заряд*, усадк*,
    (оплатить|списать|покрыть)( ими| баллами| бонусами)?( можно)?( до| не более)?, доставка, доплат*, останется, баланс(е)?, сч(ёт|ет)е( сейчас)?, накоплено, оценк*, каждые`,
  en: "over, above, from, at least, minimum( of| spend| order)?, costs?, priced at, price is, total is, total of, comes to, instead of, was, now, spend, orders? of, vat, deposit, fee, shipping is, balance( is| of)?, every",
});

/** Right after a percentage, these make it a measure. */
export const NOT_BENEFIT_AFTER = new Vocabulary({
  ru: `хлоп*, лён, льн*, шерст*, полиэ*, эластан*, вискоз*, акрил*, шёлк*, кож*, натуральн*, оригинал*, гаранти*, качеств*, покупател*, клиент*, заряд*, влажност*, уверен*, прав*, соглас*,
    (меньше |больше )?(электро)?энерги*, (меньше )?воды, длин*, ширин*, объёма, мощност*, яркост*, положительн*, отзыв*, места, времени, света, предоплат*, ндс, годовых, из`,
  en: "cotton, linen, wool, polyester, silk, leather, natural, genuine, original, sure, of (our )?(customers|buyers), (less |more |on |of )?(energy|power|water|electricity|space|time), battery, humidity, vat, deposit, out of",
});

/** A refusal or an account of the past promises nothing. */
export const NO_PROMISE = new Vocabulary({
  ru: `не (можем|сможем|могу|получится|будет|будем|предостав*|даём|дадим|делаем|предусмотрен*|действует|существует|предлагаем|проводим|начисляем|платим|выплачиваем|обещали|бывает|в силах),
    не выда*, удерж*, штраф*, по гарантии, (можно )?купить, прода(ются|ётся|ём), нет, невозможн*, нельзя, закончил*, завершил*, истек*, была? (учтен|применен|применён)*, (уже )?учтен(а|о|ы), с учётом, (вы )?(купили|приобрели|покупали|оплатили)`,
  en: "cannot, can't, can not, unable, (do|does|will|did|are|is) not, don't, doesn't, won't, isn't, aren't, no such, no longer, are sold, we sell, has (ended|expired), was (already )?applied, you (bought|paid)",
});

/** After "off", these make it a distance or a measure. */
export const OFF_SOMETHING_ELSE =
  " (the|its|your) ([a-z]+ )?(pressure|length|weight|time|speed|power|brightness|volume|height|width|dose|heat|range|target|mark|ground|floor|edge|surface)";

/** Offers that state their size in words. */
export const BARGAINS = new Vocabulary({
  ru: `(за|в) пол-? ?цены, за половину (цены|стоимости), (вдвое|втрое|в (два|три|2|3) раза|на треть|на четверть|наполовину) дешевле, скидк* в половину*, заплатите (только|лишь|всего) половину, половину [а-я]+ верн* (бонус|балл|кешб|кэшб)*, ((десят|пят|двадцат)ую часть|треть|четверть) (стоимости|цены|суммы|заказа|чека), половин* (цены|стоимости) в подарок,
    (два|две|три|2|3)( [а-я]+)? по цене (одно*|двух|1|2), (второй|вторую|второе|третий|третью|следующ*)( [а-я]+)?( [а-я]+)?( [а-я]+)?( —)? (бесплатн*|даром|в подарок),
    акция [12][+]1, отда(м|дим) ([а-я]+ )?([а-я]+ )?за [0-9 ]+(руб* |₽ )?вместо [0-9]+`,
  en: `half[ -]price, (half|a third|a quarter|a fifth|a tenth) off(?!${OFF_SOMETHING_ELSE}), half the price, bogof?,
    buy (one|two|1|2)[^a-z]? (and )?get (one|1)( [a-z]+)? free, (two|three|2|3) for the price of (one|two|1|2), next (order|purchase) (is|will be) (free|on us)`,
});
