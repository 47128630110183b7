#!/usr/bin/env python3
"""Times `lltok lsp` as an editor sees it, on a large module such as make_module.py writes.

Opening lasts until the diagnostics have come. An edit lasts until its diagnostics and the answer to
a definition request have come. Each time is the best of the rounds.
"""

import argparse
import json
import re
import subprocess
import time
from pathlib import Path
from typing import Any

PLACES = 200
DOCUMENT = {"uri": "file:///module.ll"}
USE = re.compile(r"(?<=[a-z0-9,] )[%@!][\w\"]")


def message(method: str, params: object, **more: object) -> bytes:
    content = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(content), content)


def exchange(server: subprocess.Popen[bytes], data: bytes, count: int) -> tuple[float, Any]:
    """The seconds until that many messages have come back, and the last of them."""
    assert server.stdin
    assert server.stdout
    start = time.perf_counter()
    server.stdin.write(data)
    server.stdin.flush()
    for _ in range(count):
        length = int(server.stdout.readline().split()[1])
        content = server.stdout.read(length + 2)
    return time.perf_counter() - start, json.loads(content)


def choose_places(text: str) -> list[dict[str, int]]:
    """The last name in each of some instructions, spread evenly over all of them."""
    lines = [
        (number, line)
        for number, line in enumerate(text.split("\n"))
        if line.startswith("  ") and line.isascii() and USE.search(line)
    ]
    places = []
    for number, line in (lines[len(lines) * i // PLACES] for i in range(PLACES)):
        uses = [use.start() for use in USE.finditer(line)]
        places.append({"line": number, "character": uses[-1]})
    return places


def change(start: dict[str, int], end: dict[str, int], text: str) -> bytes:
    changes = [{"range": {"start": start, "end": end}, "text": text}]
    return message("textDocument/didChange", {"textDocument": DOCUMENT, "contentChanges": changes})


def time_round(
    program: Path, opening: bytes, places: list[dict[str, int]]
) -> tuple[list[float], str]:
    """The seconds of opening and of each edit, and the server's memory."""
    with subprocess.Popen(
        [program, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as server:
        exchange(server, message("initialize", {"capabilities": {}}, id=1), 1)
        seconds, published = exchange(server, opening, 1)
        if published["params"]["diagnostics"]:
            raise SystemExit("the module has problems, such as names that are defined twice")
        times, definitions = [seconds], 0
        for place in places:
            after = place | {"character": place["character"] + 1}
            params = {"textDocument": DOCUMENT, "position": after}
            request = message("textDocument/definition", params, id=1)
            seconds, response = exchange(server, change(place, place, " ") + request, 2)
            times.append(seconds)
            definitions += bool(response["result"])
            exchange(server, change(place, after, ""), 1)
        if definitions < PLACES / 2:
            raise SystemExit("most names have no definition")
        status = Path(f"/proc/{server.pid}/status").read_text()
        exchange(server, message("shutdown", None, id=1) + message("exit", None), 1)
    peak, held = (int(size) * 1024 / 1e6 for size in re.findall(r"Vm(?:HWM|RSS):\s+(\d+)", status))
    return times, f"{held:.0f} MB, and {peak:.0f} MB while opening"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the lltok to time")
    parser.add_argument("module", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    text = arguments.module.read_bytes().decode()
    item = DOCUMENT | {"languageId": "llvm", "version": 1, "text": text}
    opening = message("textDocument/didOpen", {"textDocument": item})
    places = choose_places(text)
    program = arguments.program.resolve()
    rounds = [time_round(program, opening, places) for _ in range(arguments.rounds)]
    opened, *edits = map(min, zip(*(times for times, _ in rounds), strict=True))
    edits.sort()
    megabytes = arguments.module.stat().st_size / 1e6
    print(f"{megabytes:.1f} MB; the server holds {rounds[-1][1]}")
    print(f"opening: {1e3 * opened:.0f} ms, {megabytes / opened:.0f} MB/s")
    for name, index in [("median", PLACES // 2), ("95%", PLACES * 95 // 100), ("worst", -1)]:
        share = f"1/{opened / edits[index]:.0f} of opening"
        print(f"edit, diagnostics and definition, {name}: {1e3 * edits[index]:.3f} ms ({share})")


if __name__ == "__main__":
    main()
