"""The same bot with no library: it polls by query string, and calls by form or multipart."""
import json
import sys
import threading
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

opener = build_opener(ProxyHandler({}))


def encode(params):
    files = {name: value for name, value in params.items() if isinstance(value, dict) and "$file" in value}
    values = {name: value if isinstance(value, str) else json.dumps(value) for name, value in params.items() if name not in files}
    if not files:
        return urlencode(values), "application/x-www-form-urlencoded"
    parts = [(f'name="{name}"', value) for name, value in values.items()]
    parts += [(f'name="{name}"; filename="{file["name"]}"', file["$file"]) for name, file in files.items()]
    body = "".join(f"--cut\r\nContent-Disposition: form-data; {header}\r\n\r\n{value}\r\n" for header, value in parts)
    return body + "--cut--\r\n", "multipart/form-data; boundary=cut"


def call(root, method, params):
    body, content_type = encode(params)
    try:
        return {"result": json.load(opener.open(Request(root + method, body.encode(), {"Content-Type": content_type})))["result"]}
    except HTTPError as error:
        answer = json.load(error)
        wait = {"retryAfter": answer["parameters"]["retry_after"]} if "parameters" in answer else {}
        return {"error": answer["error_code"], "description": answer["description"], **wait}


def poll(root):
    offset = 0
    try:
        while True:
            for update in json.load(opener.open(f"{root}getUpdates?timeout=30&offset={offset}"))["result"]:
                offset = update["update_id"] + 1
                if update.get("message", {}).get("chat", {}).get("id") == 1:
                    print(json.dumps(call(root, **json.loads(update["message"]["text"]))))
    except OSError:
        pass  # That test's gateway has stopped.


for line in sys.stdin:
    options = json.loads(line)
    threading.Thread(target=poll, args=[f"{options['url']}/telegram/bot{options['key']}/"], daemon=True).start()
