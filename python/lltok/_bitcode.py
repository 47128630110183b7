"""Disassembles bitcode with llvm-dis."""

import os
import re
from contextlib import suppress
from functools import cache

from lltok import _native


def is_bitcode(data: bytes) -> bool:
    return _native.format(data)[0] == _native.CONTENT_BITCODE


@cache
def _newest_on(search_path: str | None) -> str:
    """A failure is not cached, so a program that is installed later is found."""
    program = _native.find_llvm_dis()
    if program is None:
        raise ValueError("this is LLVM bitcode, and there is no llvm-dis on PATH")
    return program


def newest_llvm_dis() -> str | None:
    with suppress(ValueError):
        return _newest_on(os.environ.get("PATH"))
    return None


def disassemble(bitcode: bytes, program: str | None) -> bytes:
    """Any failure is a ValueError, with the program's own complaint if it made one."""
    program = program or _newest_on(os.environ.get("PATH"))
    try:
        return _native.disassemble(bitcode, os.fsencode(program))
    except ValueError as error:
        raise ValueError(re.sub(r"^.*? failed with status \d+: ", "", str(error))) from None
