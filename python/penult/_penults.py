"""The functions about penults."""

import json

from . import _native
from ._arguments import (
    Asked,
    Folder,
    Symmetries,
    Tokens,
    Writing,
    ask,
    folder_of,
    folder_or_scratch,
    name_of,
)
from ._games import Game, GameLike, Play, Size
from ._positions import Position, PositionLike
from ._results import Bound, Census, Explanation, Found, Listing, Spectrum, Verified, verified
from ._running import Progress, Run, positive
from .errors import InputError


def prove(
    game: GameLike,
    size: Size | None = None,
    *,
    tokens: Tokens | None = None,
    play: Play | None = None,
    fix: PositionLike | None = None,
    invariant: Symmetries = (),
    out: Folder | None = None,
    solver: str | None = None,
    solver_command: str | None = None,
    symmetry_breaking: bool = True,
    timeout: float | None = None,
    jobs: int | None = None,
    progress: Progress = True,
) -> Spectrum:
    """Settle for each number of tokens whether a penult has it.

    All evidence is checked. With `out` it is also kept there as a certificate, and a second call
    resumes. Counts that are not settled in time are `unknown`.
    """
    with (
        folder_or_scratch(out) as folder,
        Run(timeout, jobs, progress, solver, solver_command, symmetry_breaking) as run,
    ):
        asked = ask(game, size, play, tokens, fix, invariant)
        return Spectrum._of(_native.prove(asked, folder, run), certificate=name_of(out))


def verify(
    folder: Folder,
    *,
    unpack: Folder | None = None,
    force: bool = False,
    timeout: float | None = None,
    jobs: int | None = None,
    progress: Progress = True,
) -> Verified:
    """Check a certificate without a solver. Its `verdict` says whether the whole claim is proved.

    With `unpack`, the formulas and proofs are written there for other checkers, and the result
    lists them as `unpacked`.
    """
    with Run(timeout, jobs, progress) as run:
        output, files = _native.verify(folder_of(folder), unpack, Writing(force, []), run)
    more = {} if unpack is None else {"unpacked": [str(file) for file in files]}
    return verified(output, certificate=str(folder_of(folder)), **more)


def check(
    game: GameLike,
    position: PositionLike,
    *,
    move: str | None = None,
    play: Play | None = None,
    size: Size | None = None,
    notation: str | None = None,
) -> Explanation:
    """Say whether a position is terminal, an ult, a penult or open, and why.

    With `move`, such as "c3", it explains that move in place of all.
    """
    parsed = Position(game, position, play=play, size=size, notation=notation)
    return Explanation._of(_native.check(parsed._position, move))


def construct(
    game: GameLike,
    size: Size,
    *,
    tokens: int | None = None,
    family: str | None = None,
    out: Folder | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    progress: Progress = True,
) -> Found:
    """Build a checked Tak penult by a rule, by default the smallest that is known.

    `family` is "spiral", "snake" or "dense". With `out`, the penult is added to that certificate.
    """
    with Run(timeout, jobs, progress) as run:
        asked = ask(game, size, None)
        position = _native.construct(asked, positive(tokens, "tokens", 0), family, out, run)
    return _found(asked, position, out)


def search(
    game: GameLike,
    size: Size,
    *,
    fix: PositionLike | None = None,
    invariant: Symmetries = (),
    seed: int = 0,
    out: Folder | None = None,
    timeout: float = 60,
    jobs: int | None = None,
    progress: Progress = True,
) -> Found:
    """Look for a small Tak penult until time runs out. That proves no minimum."""
    with Run(timeout, jobs, progress) as run:
        asked = ask(game, size, None, None, fix, invariant)
        return _found(asked, _native.search(asked, seed % 2**64, out, run), out)


def _found(asked: Asked, position: _native.Position | None, out: Folder | None) -> Found:
    fields = json.loads(_native.setting(asked)) | {
        "tokens": position and position.tokens(),
        "position": position and position.text(),
        "certificate": position and name_of(out),
    }
    if position is None:
        return Found("No penult was found.", fields, None)
    text = f"A checked penult with {position.tokens()} tokens."
    return Found(text, fields, position.rules())


def bound(
    game: GameLike = "tak",
    *,
    out: Folder | None = None,
    flows: Folder | None = None,
    solver: str | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    progress: Progress = True,
) -> Bound:
    """Prove a lower bound on the tokens of a penult for every square Tak board.

    It takes about a minute. `table` uses the result in each row that it narrows.
    """
    if Game(game) != Game("tak"):
        raise InputError("bound knows only Tak; for other games, prove settles one board at a time")
    with folder_or_scratch(out) as folder, Run(timeout, jobs, progress, solver) as run:
        return Bound._of(_native.bound(folder, flows, run), certificate=name_of(out))


def list_penults(
    game: GameLike,
    size: Size | None = None,
    *,
    tokens: Tokens | None = None,
    play: Play | None = None,
    fix: PositionLike | None = None,
    invariant: Symmetries = (),
    limit: int | None = None,
    out: Folder | None = None,
    solver: str | None = None,
    solver_command: str | None = None,
    symmetry_breaking: bool = True,
    timeout: float | None = None,
    jobs: int | None = None,
    progress: Progress = True,
) -> Listing:
    """List one penult of each class, up to `limit`. It is also called `penult.list`.

    With `out`, the list is kept there with a proof that it is complete.
    """
    with Run(timeout, jobs, progress, solver, solver_command, symmetry_breaking) as run:
        asked = ask(game, size, play, tokens, fix, invariant)
        output = _native.list_penults(asked, positive(limit, "limit"), out, run)
    return Listing._of(output, certificate=name_of(out))


def count(
    game: GameLike,
    size: Size | None = None,
    *,
    tokens: Tokens | None = None,
    play: Play | None = None,
    fix: PositionLike | None = None,
    invariant: Symmetries = (),
    memory: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    progress: Progress = True,
) -> Census:
    """Count the penults and their classes for each number of tokens, in at most `memory` bytes."""
    with Run(timeout, jobs, progress) as run:
        asked = ask(game, size, play, tokens, fix, invariant)
        return Census._of(_native.count(asked, positive(memory, "memory"), run))
