"""One question on each board of a range of sizes."""

import warnings
from collections.abc import Callable
from typing import TypeGuard, TypeVar

from ._arguments import Asked, Symmetries, Tokens, ask, range_text
from ._games import Game, GameLike, Play
from ._positions import PositionLike, text_of
from ._running import Run
from .errors import StoppedError

_T = TypeVar("_T")


def is_range(size: object) -> TypeGuard[range | str]:
    return isinstance(size, range) or (isinstance(size, str) and ".." in size)


def ask_each(
    game: GameLike,
    sizes: range | str,
    play: Play | None,
    tokens: Tokens | None,
    fix: PositionLike | None,
    invariant: Symmetries,
) -> list[Asked]:
    # Each of these may be an iterator, which can be read only once.
    game, fix = Game(game, play=play), None if fix is None else text_of(fix)
    invariant = invariant if isinstance(invariant, str) else list(invariant)
    text = sizes if isinstance(sizes, str) else range_text(sizes, "sizes")
    boards = game._rules.empty_of_each(text)
    return [ask(game, empty.size_text(), None, tokens, fix, invariant) for empty in boards]


def answer_each(questions: list[Asked], answer: Callable[[Asked], _T], run: Run) -> list[_T]:
    """When time runs out, it keeps the results so far and warns of the sizes that have none."""
    results = [answer(questions[0])]
    for asked in questions[1:]:
        if run.timeout is not None and run.elapsed >= run.timeout:
            break
        try:
            results.append(answer(asked))
        except StoppedError:
            break
    if left_out := ["{}x{}".format(*asked.empty.size()) for asked in questions[len(results) :]]:
        warnings.warn(f"time ran out: there is no result for {', '.join(left_out)}", stacklevel=3)
    return results
