"""A small client for pslint --server."""

import json
import os
import select
import subprocess
import tempfile

from support import BUILD, WINE, ToolTest

PUBLISH = "textDocument/publishDiagnostics"
CREATED, CHANGED, DELETED = 1, 2, 3
CAPABILITIES = {"textDocument": {
    "hover": {"contentFormat": ["markdown", "plaintext"]},
    "completion": {"completionItem": {"documentationFormat": ["markdown", "plaintext"]},
                   "completionItemKind": {"valueSet": list(range(1, 26))}},
    "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "source"]}},
                   "isPreferredSupport": True},
}}


def uri_of(path):
    return path.as_uri().replace("file://", "file:///Z:" if WINE else "file://", 1)


def position(text, offset):
    """Of a character in a text whose lines end with LF or CRLF."""
    before = text[:offset]
    return {"line": before.count("\n"), "character": len(before.rpartition("\n")[2].encode("utf-16-le")) // 2}


def offset(text, place):
    lines = text.split("\n")
    start = sum(len(line) + 1 for line in lines[:place["line"]])
    return start + len(lines[place["line"]].encode("utf-16-le")[:2 * place["character"]].decode("utf-16-le"))


def covered(text, span):
    return text[offset(text, span["start"]):offset(text, span["end"])]


def edited(text, edits):
    for edit in sorted(edits, key=lambda edit: -offset(text, edit["range"]["start"])):
        text = text[:offset(text, edit["range"]["start"])] + edit["newText"] + text[offset(text, edit["range"]["end"]):]
    return text


class Client:
    def __init__(self, folder, *arguments):
        self.folder, self.buffer, self.count = folder, b"", 0
        self.diagnostics, self.notices = {}, []
        self.errors = tempfile.TemporaryFile()
        self.process = subprocess.Popen([BUILD / "tools/pslint", "--server", *arguments], cwd=folder,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.errors)

    def uri(self, name):
        return name if ":" in str(name) else uri_of(self.folder / name)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, message):
        body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0"} | message).encode()
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def fill(self):
        assert select.select([self.process.stdout], [], [], 120)[0], "the server is silent"
        data = os.read(self.process.stdout.fileno(), 1 << 20)
        assert data, f"the server has ended: {self.complaint()}"
        self.buffer += data

    def receive(self):
        while b"\r\n\r\n" not in self.buffer:
            self.fill()
        header, self.buffer = self.buffer.split(b"\r\n\r\n", 1)
        size = int(header.removeprefix(b"Content-Length: "))
        while len(self.buffer) < size:
            self.fill()
        body, self.buffer = self.buffer[:size], self.buffer[size:]
        return json.loads(body.decode())

    def response(self):
        """The next one. What comes before it goes to `diagnostics` and `notices`."""
        while "method" in (message := self.receive()):
            self.notices.append(message)
            if message["method"] == PUBLISH:
                self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        return message

    def ask(self, method, params=None):
        """The whole response."""
        self.count += 1
        self.send({"id": self.count, "method": method, "params": params})
        response = self.response()
        assert response["id"] == self.count, response
        return response

    def request(self, method, params=None):
        response = self.ask(method, params)
        assert "result" in response, response
        return response["result"]

    def notify(self, method, params=None):
        """Returns once the server has dealt with it."""
        self.send({"method": method, "params": params})
        self.ask("$/wait")

    def open(self, name, text=None):
        text = (self.folder / name).read_bytes().decode() if text is None else text
        self.notify("textDocument/didOpen",
                    {"textDocument": {"uri": self.uri(name), "languageId": "", "version": 1, "text": text}})

    def change(self, name, *changes, version=2):
        """Each change is a whole text, or as the protocol has it."""
        self.notify("textDocument/didChange", {
            "textDocument": {"uri": self.uri(name), "version": version},
            "contentChanges": [{"text": change} if isinstance(change, str) else change for change in changes]})

    def tell(self, event, name):
        self.notify(f"textDocument/{event}", {"textDocument": {"uri": self.uri(name)}})

    def watched(self, name, kind):
        self.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": self.uri(name), "type": kind}]})

    def at(self, method, name, place):
        return self.request(f"textDocument/{method}", {"textDocument": {"uri": self.uri(name)}, "position": place})

    def found(self, name):
        return self.diagnostics[self.uri(name)]

    def rules(self, name):
        return [finding["code"] for finding in self.found(name)]

    def complaint(self):
        self.errors.seek(0)
        return self.errors.read().decode(errors="replace")[-3000:]

    def finish(self):
        """Ends the input, and returns the exit status with standard error."""
        try:
            self.process.communicate(timeout=120)
        finally:
            self.process.kill()
        with self.errors:
            return self.process.returncode, self.complaint()


class ServerTest(ToolTest):
    def server(self, *arguments, capabilities=CAPABILITIES):
        """An initialized client, whose server must end cleanly when the test does."""
        client = Client(self.folder, *arguments)
        self.addCleanup(self.stop, client)
        client.capabilities = client.request("initialize", {"capabilities": capabilities})["capabilities"]
        client.notify("initialized", {})
        return client

    def stop(self, client):
        try:
            self.assertIsNone(client.request("shutdown"))
            client.send({"method": "exit"})
        finally:
            self.assertEqual(client.finish(), (0, ""))
