"""How the compiled games and positions are pickled.

A built-in game is pickled as its name. Any other is pickled as the contents of the file that it was
read from, so that the pickle does not depend on that file. Whatever is unpickled passes through the
same readers as a user's input.
"""

import copyreg
import json
import tempfile
from collections.abc import Callable
from functools import cache
from os import PathLike
from pathlib import Path
from pickle import PicklingError
from typing import TypeAlias

from . import _native
from ._running import Run

# The name and the contents of a file.
_Origin: TypeAlias = tuple[str, bytes]

# The library, too, keeps each distinct game until the program ends.
_ORIGINS: dict[_native.Rules, _Origin] = {}


def from_name(name: str | PathLike[str]) -> _native.Rules:
    """A built-in game, or the one in a file."""
    rules = _native.Rules.named(name, Run.current())
    remember_file(rules, Path(name))
    return rules


def from_json(text: str) -> _native.Rules:
    rules = _native.Rules.from_json(text, Run.current())
    _ORIGINS.setdefault(rules, ("game.json", text.encode()))
    return rules


def with_play(rules: _native.Rules, play: str) -> _native.Rules:
    played = rules.with_play(play)
    if rules in _ORIGINS:
        _ORIGINS.setdefault(played, _ORIGINS[rules])
    return played


def remember_file(rules: _native.Rules, path: Path) -> None:
    """For a game file or a certificate from which the library has just read these rules."""
    if rules.name() != "file" or rules in _ORIGINS or not path.is_file():
        return
    contents = path.read_bytes()
    if path.name == "certificate.json":
        contents = _shortened(contents)
    _ORIGINS[rules] = path.name, contents


def _shortened(certificate: bytes) -> bytes:
    """Only its claim is needed, but some claims cannot be read without an item of evidence."""
    try:
        fields = json.loads(certificate)
        return json.dumps(fields | {"evidence": fields["evidence"][:1]}).encode()
    except (KeyError, TypeError, ValueError):
        return certificate


@cache
def _rules(origin: str | _Origin, play: str) -> _native.Rules:
    if isinstance(origin, str):
        return with_play(from_name(origin), play)
    with tempfile.TemporaryDirectory(prefix="penult-") as scratch:
        path = Path(scratch, Path(origin[0]).name)
        path.write_bytes(origin[1])
        return with_play(from_name(path), play)


def _reduce_rules(
    rules: _native.Rules,
) -> tuple[Callable[..., _native.Rules], tuple[str | _Origin, str]]:
    origin = _ORIGINS.get(rules) if rules.name() == "file" else rules.name()
    # A file may have changed between the library's reading and ours.
    if origin is None or _rules(origin, rules.play()) != rules:
        _ORIGINS.pop(rules, None)
        raise PicklingError(f"to pickle {rules}, first read its game file with penult.Game")
    return _rules, (origin, rules.play())


def _position(rules: _native.Rules, size: str, text: str) -> _native.Position:
    [position] = rules.read(text, size, "grid")
    return position


def _reduce_position(
    position: _native.Position,
) -> tuple[Callable[..., _native.Position], tuple[_native.Rules, str, str]]:
    return _position, (position.rules(), position.size_text(), position.text())


copyreg.pickle(_native.Rules, _reduce_rules)
copyreg.pickle(_native.Position, _reduce_position)
