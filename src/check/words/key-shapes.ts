/** Credentials that their issuers give a recognisable shape. */
const SHAPES = {
  privateKey:
    /-{3,5} ?BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-{0,5}(?:[\w+/=\s\\]*-{3,5} ?END [A-Z ]{1,50}-{3,5}|[\w+/=\s]*)/,
  /** Wildberries tokens are JWTs. */
  jwt: /eyJ[\w-]{8,}(?:\.[\w-]{4,}(?:\.[\w-]*)?)/,
  telegram: /(?:bot)?\d{6,12}:[\w-]{30,}/,
  openAiAnthropicStripe: /sk-[\w-]{16,}|[sr]k_(?:live|test)_\w{10,}|whsec_\w{16,}/,
  yooKassa: /(?:live|test)_(?=[\w-]{0,40}[A-Z])[\w-]{32,}/,
  yandex: /y[0-3]_[\w-]{24,}|AQVN[\w-]{24,}|t1\.[\w-]{20,}\.[\w-]{20,}|YC[\w-]{38}|ACMA:[\w:-]{20,}/,
  vk: /vk1\.a\.[\w-]{20,}/,
  google: /AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}/,
  aws: /A[KS]IA[A-Z\d]{16}/,
  gitHubGitLab: /gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}/,
  slack: /xox[abeoprs]-[\w-]{10,}|xapp-[\w-]{10,}/,
  database: /(?:postgres(?:ql)?|mysql|mongodb(?:\+srv)?|rediss?|amqps?):\/\/[^\s:@/]{0,64}:[^\s@/]{1,128}@\S{1,200}/,
  sendGrid: /SG\.[\w-]{16,}\.[\w-]{16,}/,
  prefixed: /(?:hf|npm|gsk|shpat|shpss|dop_v1|r8|pplx|xai|pypi)[_-][A-Za-z\d]{24,}/,
};

export const KEY_SHAPES = new RegExp(
  `(?<![\\w-])(?:${Object.values(SHAPES)
    .map(({ source }) => source)
    .join("|")})`,
  "g",
);
