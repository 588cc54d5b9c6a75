"""Pictures and tables."""

import html
import json
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, ClassVar, Literal

from . import _native
from ._arguments import Folder, Start, Tokens, Writing, inputs_among, start_of, tokens_text
from ._games import Game, GameLike, Play
from ._penults import verify
from ._positions import Position, PositionLike, fitted, read
from ._results import Explanation, Found, Judged
from ._running import positive
from ._style import Style
from .errors import InputError


class Figure:
    """A picture or a table. `print` gives its text, and in a notebook it draws itself."""

    _ENDINGS: ClassVar[dict[str, str]]

    def __init__(self, render: Callable[[str], str], inputs: Iterable[str] = ()) -> None:
        self._render, self._inputs = render, list(inputs)
        self._text = render("text")

    def render(self, format: str) -> str:
        """The figure in a format."""
        return self._render(format)

    def save(self, path: Folder, format: str | None = None, *, force: bool = False) -> None:
        """Write it to a file, whose ending chooses the format unless `format` does.

        Without `force`, it replaces only a file that penult wrote and that nobody has changed since.
        It never replaces a file that `draw` or `table` has read, or one of a certificate.
        """
        destination = _native.Destination(path, Writing(force, self._inputs))
        format = format or self._ENDINGS.get(Path(path).suffix.lower())
        if format is None and not destination.is_stream():
            endings = ", ".join(self._ENDINGS)
            raise InputError(f"the ending of {path} names no format: use one of {endings}")
        destination.write(self.render(format or "text"))

    def __repr__(self) -> str:
        return self._text.rstrip("\n")


class Picture(Figure):
    """Drawings of positions. The formats are "text", "svg", "tikz" and "standalone"."""

    _ENDINGS: ClassVar = {".svg": "svg", ".tex": "tikz", ".tikz": "tikz", ".txt": "text"}

    def _repr_svg_(self) -> str:
        return self.render("svg")

    def _repr_html_(self) -> str:
        return f"<div>{fitted(self._repr_svg_())}</div>"


class Table(Figure):
    """What certificates prove.

    The formats are "text", "markdown", "csv", "latex", "bfile-L" and "bfile-U", and for a plot of
    the spectra "svg" and "tikz".
    """

    _ENDINGS: ClassVar = {
        ".txt": "text",
        ".md": "markdown",
        ".csv": "csv",
        ".tex": "latex",
        ".svg": "svg",
        ".tikz": "tikz",
    }

    @property
    def results(self) -> list[dict[str, Any]]:
        """One dictionary for each certificate, as in the command's JSON."""
        results: list[dict[str, Any]] = json.loads(self.render("json"))["results"]
        return results

    def plot(self) -> Picture:
        """The spectra against the size of the board."""
        self.render("svg")
        return Picture(self._render, self._inputs)

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self._text)}</pre>"


def draw(
    subject: GameLike | Position | Judged | Found | Explanation,
    position: Start | None = None,
    *,
    play: Play | None = None,
    groups: bool = False,
    move: str | None = None,
    reply: str | None = None,
    all_moves: bool = False,
    moves: Iterable[str] | str | None = None,
    tokens: Tokens | None = None,
    gallery: bool = False,
    columns: int | None = None,
    labels: bool = True,
    titles: bool = True,
) -> Picture:
    """Draw `draw(game, position)`, or alone a `Position`, a list of them, or a result.

    `groups` colours each group by the sides that it touches. `move` shows a move with its winning
    `reply`, and `all_moves` each in turn. `moves` numbers a game, which may start from a size.
    `tokens` keeps only some counts, and `gallery` sorts and captions the positions.
    """
    if (move is not None) + all_moves + (moves is not None) > 1 or (reply and not move):
        raise InputError("give only one of move, all_moves and moves, and a reply only with a move")
    sites = moves.split() if isinstance(moves, str) else None if moves is None else list(moves)
    style = Style(
        tokens_text(tokens),
        gallery,
        groups,
        move,
        reply,
        all_moves,
        sites,
        positive(columns, "columns"),
        labels,
        titles,
    )
    drawn = _drawn(subject, position, play, sites is not None)
    inputs = inputs_among(
        subject._judgement.folder if isinstance(subject, Judged) else subject, position
    )
    return Picture(lambda format: _native.draw(drawn, style, format), inputs)


def _drawn(
    subject: GameLike | Position | Judged | Found | Explanation,
    position: Start | None,
    play: Play | None,
    is_game: bool,
) -> _native.Output | list[_native.Position]:
    if isinstance(subject, Judged):
        return subject._confirmed()
    if isinstance(subject, Found | Explanation):
        return [subject.position._position] if subject.position else []
    if isinstance(subject, Position):
        return [subject._position]
    if (
        position is None
        and isinstance(subject, list)
        and all(isinstance(it, Position) for it in subject)
    ):
        return [it._position for it in subject]
    if not is_game and isinstance(position, str | Position | os.PathLike | Iterable):
        source: PositionLike = position
        return [it._position for it in read(Game(subject, play=play), source, None)]
    return [start_of(subject, position, play)]


def table(
    results: Iterable[Judged | Folder] | Judged | Folder,
    *,
    grid: Literal["L", "U", "winner"] | None = None,
    folders: bool = False,
) -> Table:
    """Make a table of results, or of certificates, which are checked first.

    `grid` lays out one result by rows and columns. `folders` adds the column that names them.
    """
    items = [results] if isinstance(results, Judged | str | os.PathLike) else results
    judged = [item if isinstance(item, Judged) else verify(item) for item in items]
    named = [(it.certificate or "not kept", it._confirmed()) for it in judged]
    inputs = inputs_among([it._judgement.folder for it in judged])
    return Table(lambda format: _native.table(named, grid, folders, format), inputs)
