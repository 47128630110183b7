"""Checks that includes point one way: python3 scripts/check_layers.py [ROOT]

The layers are the folders in the tables of docs/architecture.md, so that page cannot fall behind. A
file may include only what is in its own layer, or in one that the page lists earlier. No layer
after the parser's may name a kind of punctuation, since that is how grammar creeps into a tool.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

PAGE = "docs/architecture.md"
TOPS = ("include", "simd", "src", "python")
SUFFIXES = (".c", ".h", ".cpp", ".def")
ROW = re.compile(r"^\| `([\w/]+/)` \|", re.MULTILINE)
INCLUDE = re.compile(r'\s*#\s*include\s*(?:"(.+?)"|<(lltok/.+?)>)')
PARSER = "src/syntax/"
PUNCTUATION = re.compile(
    r"LLTOK_KIND_(BAR|COLON|COMMA|ELLIPSIS|EQUAL|EXCLAIM|GREATER|HASH|LESS|STAR|(LEFT|RIGHT)_\w+)\b"
)
# These parse the language of patterns, or write tokens out.
KNOW_PUNCTUATION = ("src/tools/match/nested", "src/tools/encode/", "src/tools/rewrite/layout.c")


def layer_of(path: str, layers: list[str]) -> str | None:
    return max((layer for layer in layers if path.startswith(layer)), key=len, default=None)


def resolve(root: Path, file: Path, included: str) -> str:
    """A header that the build generates counts as one in `src` or `include`."""
    for folder in file.parent, root:
        if (folder / included).exists():
            return (folder / included).resolve().relative_to(root).as_posix()
    return ("include/" if included.startswith("lltok/") else "src/") + included


def find_faults(root: Path) -> Iterator[str]:
    layers = ROW.findall((root / PAGE).read_text())
    for missing in (layer for layer in layers if not (root / layer).is_dir()):
        yield f"{PAGE}: there is no {missing}"
    for file in sorted(f for top in TOPS for f in (root / top).rglob("*") if f.suffix in SUFFIXES):
        name = file.relative_to(root).as_posix()
        if not (own := layer_of(name, layers)):
            yield f"{name}: {PAGE} does not list its folder"
            continue
        is_tool = PARSER in layers[: layers.index(own)] and not name.startswith(KNOW_PUNCTUATION)
        for number, line in enumerate(file.read_text().splitlines(), 1):
            if is_tool and (kind := PUNCTUATION.search(line)):
                yield f"{name}:{number}: {kind[0]} is grammar, which belongs in {PARSER}"
            match = INCLUDE.match(line)
            other = match and layer_of(resolve(root, file, match[1] or match[2]), layers)
            if other and layers.index(other) > layers.index(own):
                yield f"{name}:{number}: {own} may not include from {other}"


if __name__ == "__main__":
    tree = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent
    sys.exit("\n".join(find_faults(tree.resolve())) or None)
