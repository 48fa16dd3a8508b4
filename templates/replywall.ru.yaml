# yaml-language-server: $schema=replywall.schema.json
# Пути считаются от этого файла. ${NAME} берётся из окружения или из файла .env рядом с этим.

listen: 127.0.0.1:8080
language: ru
database: data/replywall.db # или postgres://USER:PASSWORD@HOST/NAME
# publicUrl: https://wall.example.com  # адрес для ссылок входа, если впереди прокси с TLS
# proxies: 1                           # сколько обратных прокси стоит впереди
# retentionDays: 180                   # более старые тексты стираются

shops:
  my-shop:
    dictionaries: dictionaries
    # timeZone: Europe/Moscow          # часовой пояс дат в словарях

    # С токеном площадки replywall публикует сам. Без токена он отдаёт проверенный черновик отправителю.
    # telegram: { token: "${TELEGRAM_TOKEN}" }
    # wb: { token: "${WB_TOKEN}" }
    # ozon: { clientId: "${OZON_CLIENT_ID}", apiKey: "${OZON_API_KEY}" }
    # yandex: { apiKey: "${YANDEX_API_KEY}" }

    # limits: { requestsPerMinute: 6000, sendsPerHour: 2000, sendsPerDay: 20000 }

# alerts:
#   telegram: { token: "${STAFF_BOT_TOKEN}", chatId: "${STAFF_CHAT_ID}" }
