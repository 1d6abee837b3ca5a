"""What one frame changes in another. Most of a picture holds still, and need not travel again."""

from itertools import compress, count
from operator import ne
from typing import Any

CHANGES = "~"  # the key under which a list or a dictionary gives only its entries that differ


def difference(old: Any, new: Any) -> Any:
    """`new`, written with the help of `old`. frames.js puts it together again."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return {CHANGES: {k: difference(old[k], v) for k, v in new.items() if v != old[k]}}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        changed = list(compress(count(), map(ne, old, new)))  # the places where they differ
        if 3 * len(changed) <= len(new) or isinstance(new[0], dict):
            return {CHANGES: {k: difference(old[k], new[k]) for k in changed}}
    return new
