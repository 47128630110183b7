"""What the tests of names share."""

import string

import pytest
from harness import lltok

BASE_36 = string.digits + string.ascii_uppercase
BASE_62 = string.digits + string.ascii_lowercase + string.ascii_uppercase


def numeral(number, digits):
    more, last = divmod(number, len(digits))
    return (numeral(more, digits) if more else "") + digits[last]


def quoted(name):
    data = name if isinstance(name, bytes) else name.encode()
    return '"' + "".join(f"\\{byte:02X}" for byte in data) + '"'


def defining(names):
    """A module with a function of one instruction on each line."""
    return "".join(f"define void @{quoted(name)}() {{ ret void }}\n" for name in names).encode()


def skip_without_demangler():
    done = lltok("symbols", "--demangle", "-", input=defining(["f"]), status=None)
    if b"built without" in done.stderr:
        pytest.skip("built without LLVM's demangling library")
