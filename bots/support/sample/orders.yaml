# Put your own Telegram id in place of 1001 to try the tools.
- { id: A-1042, telegramId: 1001, status: доставлен, paid: 4900 }
- { id: A-1057, telegramId: 1001, status: в пути, paid: 790 }
- { id: A-1063, telegramId: 1002, status: собирается, paid: 12400 }
