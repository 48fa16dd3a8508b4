# The service's config for the support bot.
shops:
  sample:
    dictionaries: dictionaries
    telegram:
      token: "${TELEGRAM_TOKEN}"
    scenarios:
      support:
        get_order_status:
          params:
            properties: { order_id: { type: string } }
            required: [order_id]
          bind: { order_id: orderIds } # only the orders of the Telegram user who is writing
        refund:
          params:
            properties:
              order_id: { type: string }
              amount: { type: number, minimum: 1 }
              reason: { type: string, maxLength: 500 }
            required: [order_id, amount, reason]
          bind: { order_id: orderIds }
          cap: { amount: refundable } # no more than is left of what was paid
          askAbove: { amount: 1000 } # a person decides
          dailyCap: { amount: 5000 }
          outbound: [reason]
          perHour: 20
