"""Disassembles bitcode with llvm-dis."""

import os
import re
import subprocess
from functools import cache
from glob import escape, glob

from lltok import _native
from lltok._text import to_string


def is_bitcode(data: bytes) -> bool:
    return _native.format(data)[0] == _native.CONTENT_BITCODE


def _version(program: str) -> int:
    if named := re.search(r"-(\d+)[\d.]*$", program):
        return int(named[1])
    answer = subprocess.run([program, "--version"], input=b"", capture_output=True).stdout
    told = re.search(rb"LLVM version (\d+)", answer)
    return int(told[1]) if told else 0


@cache
def _newest_llvm_dis(folders: tuple[str, ...]) -> str:
    programs = [
        program
        for folder in filter(None, folders)
        for program in glob(f"{escape(folder)}/llvm-dis*")
        if re.search(r"/llvm-dis(-[\d.]+)?$", program) and os.access(program, os.X_OK)
    ]
    if not programs:
        raise ValueError("this is LLVM bitcode, and there is no llvm-dis on PATH")
    return max(programs, key=_version)


def disassemble(bitcode: bytes, program: str | None) -> bytes:
    """Any failure is a ValueError. The default program is the newest on PATH."""
    try:
        program = program or _newest_llvm_dis(tuple(os.get_exec_path()))
        done = subprocess.run([program], input=bitcode, capture_output=True)
    except OSError as error:
        raise ValueError(f"cannot run {error.filename}: {error.strerror}") from error
    if done.returncode != 0:
        message = to_string(done.stderr).strip().partition("\n")[0]
        raise ValueError(message or f"{program} failed with status {done.returncode}")
    if not done.stdout:  # llvm-dis is content with bitcode that ends before its first module.
        raise ValueError("truncated or corrupt: the bitcode holds no module")
    return done.stdout
