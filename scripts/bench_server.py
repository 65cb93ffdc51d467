"""The measurements behind scripts/bench-server."""

import json
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

EDITS, OPEN_FILES, MEMORY_STEP = 10000, 10, 2000
TYPED = '<radius value="0,5"/>'


class Editor:
    def __init__(self, program: Path, mod: Path) -> None:
        self.process = subprocess.Popen([program, "--server"], cwd=mod, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout

    def send(self, method: str, params: dict[str, Any], **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def receive(self) -> Any:
        size = int(self.output.readline().split()[1])
        self.output.readline()
        return json.loads(self.output.read(size))

    def edit(self, file: Path, text: str, version: int) -> int:
        """Returns the number of findings."""
        self.send("textDocument/didChange",
                  {"textDocument": {"uri": file.as_uri(), "version": version}, "contentChanges": [{"text": text}]})
        while (params := self.receive().get("params", {})).get("version") != version:
            pass
        return len(params["diagnostics"])

    def resident(self) -> int:
        return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[0])


def main() -> None:
    mod = Path(sys.argv[2]).resolve()
    effects = [file for file in sorted(mod.rglob("*.xml")) if b"-particle-system>" in file.read_bytes()]
    texts = {file: file.read_text(errors="replace") for file in effects[::max(1, len(effects) // OPEN_FILES)]}
    files = list(texts)[:OPEN_FILES]
    editor = Editor(Path(sys.argv[1]).resolve(), mod)
    editor.send("initialize", {"capabilities": {}}, id=1)
    for file in files:
        editor.send("textDocument/didOpen", {"textDocument": {"uri": file.as_uri(), "version": 0, "text": texts[file]}})
    times, memory, with_findings = [], [], 0
    for number in range(EDITS):
        turn, typed = divmod(number, len(TYPED) + 1)
        file = files[turn % len(files)]
        before, mark, after = texts[file].rpartition("</")
        start = time.perf_counter()
        with_findings += editor.edit(file, before + TYPED[:typed] + mark + after, number + 1) > 0
        times.append(1000 * (time.perf_counter() - start))
        if number == 99 or (number + 1) % MEMORY_STEP == 0:
            memory.append(f"{editor.resident()} after {number + 1}")
    editor.send("shutdown", {}, id=2)
    editor.send("exit", {})
    editor.process.communicate()
    times.sort()
    print(f"{EDITS} edits in {len(files)} open effects, {with_findings} with findings")
    print(f"ms: median {times[EDITS // 2]:.1f}, 19 in 20 {times[EDITS * 19 // 20]:.1f}, slowest {times[-1]:.1f}")
    print("resident KiB:", ", ".join(memory))


if __name__ == "__main__":
    main()
