"""Fills in the enums of lltok/_kinds.py from the C headers, so that editors see their members."""

import re
import sys
from pathlib import Path


def fill(source: str, marker: str, pattern: str, header: Path) -> str:
    members = re.findall(pattern, header.read_text(), re.MULTILINE)
    if not members or marker not in source:
        sys.exit(f"cannot put the constants of {header} in place of '{marker}'")
    return source.replace(marker, "\n    ".join(members))


def main() -> None:
    template, output, kind_numbers_h, kinds_h = map(Path, sys.argv[1:])
    source = template.read_text()
    source = fill(
        source,
        "# The build lists the kinds here.",
        r"^ +LLTOK_(?:KIND_)?(\w+ = \d+),",
        kind_numbers_h,
    )
    source = fill(
        source, "# The build lists the traits here.", r"^ +LLTOK_TRAIT_(\w+ = 1 << \d+),", kinds_h
    )
    output.write_text(source)


if __name__ == "__main__":
    main()
