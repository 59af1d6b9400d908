"""A progress bar on stderr, for work that is long enough to need one."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from tqdm import tqdm

# Going by size and not by the clock keeps a notebook's output the same on every run.
LONG_BYTES = 2_000_000
LONG_CASES = 200_000

T = TypeVar("T")


def bar(total: int, description: str, is_long: bool) -> tqdm:
    return tqdm(
        total=total,
        desc=description,
        disable=not is_long,
        leave=False,
        bar_format="{desc} {bar:24} {n_fmt}/{total_fmt} {elapsed}",
    )


def steps(items: Sequence[T], description: str, is_long: bool) -> Iterator[T]:
    with bar(len(items), description, is_long and bool(items)) as shown:
        for item in items:
            yield item
            shown.update()
