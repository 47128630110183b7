"""The kinds of tokens, and their traits."""

from enum import IntEnum, IntFlag

from lltok import _native


class Trait(IntFlag):
    """A class of kinds. A word with several uses has the trait of its main one."""

    # The build lists the traits here.


class Kind(IntEnum):
    """What a token is: LOCAL_NAME, COMMA, WORD_ret, NODE_DIFile, FIELD_line and so on."""

    # The build lists the kinds here.

    @property
    def display_name(self) -> str:
        """The name that the lltok command prints, such as "local-name" or "ret"."""
        return _native.kind_facts(self)[0]

    @property
    def spelling(self) -> str | None:
        """The text of every token of this kind, or None if that varies."""
        return _native.kind_facts(self)[1]

    @property
    def base(self) -> "Kind":
        """The wider kind that this one refines, else the kind itself."""
        return Kind(_native.kind_facts(self)[2])

    @property
    def traits(self) -> Trait:
        return Trait(_native.kind_facts(self)[3])
