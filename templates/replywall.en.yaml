# yaml-language-server: $schema=replywall.schema.json
# Paths are relative to this file. ${NAME} reads the environment, or a .env file beside this one.

listen: 127.0.0.1:8080
language: en
database: data/replywall.db # or postgres://USER:PASSWORD@HOST/NAME
# publicUrl: https://wall.example.com  # for sign-in links, behind a TLS proxy
# proxies: 1                           # how many reverse proxies stand in front
# retentionDays: 180                   # older texts are erased

shops:
  my-shop:
    dictionaries: dictionaries
    # timeZone: Europe/Moscow          # of the dates in the dictionaries

    # With a channel's credentials, replywall publishes. Without them, it releases a passing draft to the caller.
    # telegram: { token: "${TELEGRAM_TOKEN}" }
    # wb: { token: "${WB_TOKEN}" }
    # ozon: { clientId: "${OZON_CLIENT_ID}", apiKey: "${OZON_API_KEY}" }
    # yandex: { apiKey: "${YANDEX_API_KEY}" }

    # limits: { requestsPerMinute: 6000, sendsPerHour: 2000, sendsPerDay: 20000 }

# alerts:
#   telegram: { token: "${STAFF_BOT_TOKEN}", chatId: "${STAFF_CHAT_ID}" }
