"""A cache that drops its oldest entries first. A read takes no lock, and is only a dictionary's look-up."""

from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class RecentCache(Generic[K, V]):
    def __init__(self, most: int, size_of: Callable[[K, V], int]) -> None:
        self.most, self._size_of, self._size = most, size_of, 0
        self.entries: OrderedDict[K, V] = OrderedDict()
        self._lock = Lock()

    def keep(self, key: K, value: V, in_place_of: K | None = None) -> None:
        with self._lock:
            if in_place_of is not None and in_place_of in self.entries:
                self._size -= self._size_of(in_place_of, self.entries.pop(in_place_of))
            if key not in self.entries:
                self.entries[key] = value
                self._size += self._size_of(key, value)
            while self._size > self.most:
                self._size -= self._size_of(*self.entries.popitem(last=False))
