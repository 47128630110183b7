"""A SIMD tokenizer for textual LLVM IR."""

from lltok import _native
from lltok._documents import Document, decode, encode, vocabulary
from lltok._encoder import Encoder
from lltok._kinds import Kind, Trait
from lltok._symbols import Symbol, symbols
from lltok._tokens import Tokens, stream, tokenize

__all__ = [
    "Document",
    "Encoder",
    "Kind",
    "Symbol",
    "Tokens",
    "Trait",
    "decode",
    "encode",
    "stream",
    "symbols",
    "tokenize",
    "vocabulary",
]
__version__: str = _native.VERSION
