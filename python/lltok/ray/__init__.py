"""Encodes a corpus on Ray Data. Run it as `python -m lltok.ray`; there is nothing to import."""

__all__: list[str] = []
