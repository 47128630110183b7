#!/usr/bin/env python3
"""Joins modules that compilers printed into one large module, whose names are all distinct.

It has no undefined name, but LLVM would refuse its mix of module flags.
"""

import argparse
import itertools
import random
import re
from pathlib import Path

NAME = rb'(?:"[^"]*"|[-\w$.]+)'
# Comments, strings and words are matched so that nothing in them is taken for a name.
TOKEN = re.compile(rb';.*|"[^"]*"|([@$%])(' + NAME + rb")|([!#])(\d+)|\w[-\w$.]*\$[-\w$.]*")
TYPE = re.compile(rb"^%(" + NAME + rb") = type ", re.MULTILINE)
HEADER = re.compile(rb"^(?:source_filename|target) .*\n", re.MULTILINE)


def renamed(text: bytes, copy: int, next_numbers: dict[bytes, int]) -> bytes:
    """Gives names a suffix, and moves numbers past those that were used before."""
    types = set(TYPE.findall(text))
    bases = dict(next_numbers)

    def rename(token: re.Match[bytes]) -> bytes:
        sigil, name = token[1] or token[3], token[2] or token[4]
        if not sigil or (sigil == b"%" and name not in types):
            return token[0]
        if name.isdigit():
            number = bases.get(sigil, 0) + int(name)
            next_numbers[sigil] = max(next_numbers.get(sigil, 0), number + 1)
            return b"%s%d" % (sigil, number)
        if name.startswith(b'"'):
            return b'%s%s.m%d"' % (sigil, name[:-1], copy)
        return b"%s%s.m%d" % (sigil, name, copy)

    return TOKEN.sub(rename, HEADER.sub(b"", text))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of .ll files")
    parser.add_argument("output", type=Path)
    parser.add_argument("--megabytes", type=float, default=100, help="the least size")
    arguments = parser.parse_args()
    paths = sorted(path for path in arguments.corpus.rglob("*.ll") if path.stat().st_size > 0)
    if not paths:
        parser.error(f"{arguments.corpus} has no .ll files")
    random.Random(1).shuffle(paths)
    next_numbers: dict[bytes, int] = {}
    smallest = min(path.stat().st_size for path in paths)
    with arguments.output.open("wb") as output:
        for copy, path in enumerate(itertools.cycle(paths)):
            if path.stat().st_size <= max(arguments.megabytes * 1e6 - output.tell(), smallest):
                output.write(renamed(path.read_bytes(), copy, next_numbers))
            if output.tell() >= arguments.megabytes * 1e6:
                break


if __name__ == "__main__":
    main()
