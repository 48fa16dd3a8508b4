"""A python-telegram-bot bot that makes the calls it reads in the control chat. Each input line names a new gateway."""
import asyncio
import json
import logging
import re
import sys

from telegram import InputFile, InputMediaPhoto, error
from telegram.ext import ApplicationBuilder, MessageHandler, filters

CODES = {error.BadRequest: (400, "Bad Request: "), error.Forbidden: (403, ""), error.RetryAfter: (429, "")}


def revive(value):
    if "$file" in value:
        return InputFile(value["$file"].encode(), value["name"])
    if "media" in value and "type" in value:
        return InputMediaPhoto(value["media"])
    return value


async def obey(update, context):
    command = json.loads(update.message.text, object_hook=revive)
    method = getattr(context.bot, re.sub("([A-Z])", r"_\1", command["method"]).lower())
    try:
        report = {"result": await method(**command["params"])}
    except Exception as failure:
        # The library takes the prefix off a 400's description and capitalises the rest.
        code, prefix = CODES.get(type(failure), (None, ""))
        text = getattr(failure, "message", repr(failure))
        report = {"error": code, "description": prefix + text[0].lower() + text[1:] if prefix else text}
        if code == 429:
            report["retryAfter"] = failure.retry_after
    print(json.dumps(report, default=lambda value: value.to_dict()))


async def main():
    logging.disable(logging.CRITICAL)
    while line := await asyncio.to_thread(sys.stdin.readline):
        options = json.loads(line)
        app = ApplicationBuilder().token(options["key"]).base_url(options["url"] + "/telegram/bot").build()
        app.add_handler(MessageHandler(filters.Chat(1), obey))
        await app.initialize()
        await app.start()
        await app.updater.start_polling()


asyncio.run(main())
