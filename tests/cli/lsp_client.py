"""A bare client for `lltok lsp`, which can also send what real clients never would."""

import json
import re
import subprocess

from harness import PROGRAM

URI = "file:///a.ll"


def framed(content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(data), data)


def message(method, params=None, **more):
    return framed({"jsonrpc": "2.0", "method": method, "params": params, **more})


def lines_of(text):
    return re.split(r"(?<=\n)|(?<=\r)(?!\n)", text)


class RefusedError(Exception):
    """Its arguments are the code and the message."""


class Client:
    def __init__(self, capabilities=None, starts=True, **params):
        self.process = subprocess.Popen(
            [PROGRAM, "lsp", "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.notifications = []
        self.encoding, self.width, self.text = "utf-16-le", 2, ""
        if starts:
            result = self.request("initialize", {"capabilities": capabilities or {}, **params})
            self.capabilities = result["capabilities"]
            if self.capabilities["positionEncoding"] == "utf-8":
                self.encoding, self.width = "utf-8", 1
            self.notify("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        with self.process:
            if failure:
                self.process.kill()
            elif self.process.poll() is None:
                assert self.request("shutdown") is None
                self.notify("exit")
                assert self.process.wait(60) == 0

    def send(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def receive(self):
        length = re.fullmatch(rb"Content-Length: (\d+)\r\n", self.process.stdout.readline())
        assert self.process.stdout.readline() == b"\r\n"
        return json.loads(self.process.stdout.read(int(length[1])).decode())

    def response(self):
        while "method" in (received := self.receive()):
            self.notifications.append(received)
        return received

    def notify(self, method, params=None):
        self.send(message(method, params))

    def request(self, method, params=None):
        self.send(message(method, params, id=method))
        response = self.response()
        assert response["id"] == method
        if "error" in response:
            raise RefusedError(response["error"]["code"], response["error"]["message"])
        return response["result"]

    # The rest is about the document that was opened last.

    def open(self, text, uri=URI):
        """Returns the diagnostics."""
        self.text, self.uri = text, uri
        item = {"uri": uri, "languageId": "llvm", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return self.receive()["params"]["diagnostics"]

    def replace(self, part, new):
        """Returns the diagnostics."""
        change = {"range": self.range(part), "text": new}
        self.text = self.text.replace(part, new, 1)
        document = {"uri": self.uri, "version": 2}
        self.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [change]}
        )
        published = self.receive()["params"]
        assert published["version"] == 2
        return published["diagnostics"]

    def position(self, index):
        lines = lines_of(self.text[:index])
        units = len(lines[-1].encode(self.encoding)) // self.width
        return {"line": len(lines) - 1, "character": units}

    def range(self, part):
        start = self.text.index(part)
        return {"start": self.position(start), "end": self.position(start + len(part))}

    def index(self, position):
        *before, line = lines_of(self.text)[: position["line"] + 1]
        start = line.encode(self.encoding)[: position["character"] * self.width]
        return sum(map(len, before)) + len(start.decode(self.encoding))

    def shown(self, items):
        """The line, from 1, and the text of each item's range."""
        ranges = [item.get("range", item) for item in items or []]
        return [
            (
                each["start"]["line"] + 1,
                self.text[self.index(each["start"]) : self.index(each["end"])],
            )
            for each in ranges
        ]

    def ask(self, method, part=None, **params):
        """A request about the document, or the place where `part` first occurs."""
        if part is not None:
            params["position"] = self.position(self.text.index(part))
        return self.request(f"textDocument/{method}", {"textDocument": {"uri": self.uri}, **params})

    def renamed(self, part, name):
        text = self.text
        limit = len(text)
        for edit in reversed(self.ask("rename", part, newName=name)["changes"][self.uri]):
            start, end = (self.index(edit["range"][side]) for side in ("start", "end"))
            assert end <= limit, "edits overlap"
            text, limit = text[:start] + edit["newText"] + text[end:], start
        return text
