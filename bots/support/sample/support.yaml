# The bot's settings. It has a replywall key and never sees the Telegram token.
replywall:
  url: http://127.0.0.1:8080
  key: "${REPLYWALL_KEY}"
model:
  url: "${MODEL_URL}" # any OpenAI-compatible endpoint, up to and including /v1
  name: "${MODEL}"
  # key: "${MODEL_KEY}"
language: ru # of the bot's own few phrases: ru or en
faq: faq.md
orders: orders.yaml # leave it out for a bot with no tools
refunds: refunds.jsonl # each refund is added here
