"""How a call is carried out, and how it shows its progress."""

import sys
import time
from collections.abc import Callable
from contextvars import ContextVar, Token
from dataclasses import dataclass, field
from typing import Self, TypeAlias

from .errors import InputError, StoppedError

Progress: TypeAlias = bool | Callable[[str], object]

# In seconds. A call that takes less than the first shows nothing.
_PATIENCE = 1.0
_INTERVAL = 0.25

# In seconds: what a game may take to build in spite of a timeout, so that a short one gets a report.
_ALLOWANCE = 0.25

_CURRENT: ContextVar["Run"] = ContextVar("run")


def positive(number: int | None, name: str, least: int = 1, most: int = sys.maxsize) -> int | None:
    if number is not None and not least <= number <= most:
        limit = f"at least {least}" if number < least else f"at most {most}"
        raise InputError(f"{name} must be {limit}, and {number} is not")
    return number


@dataclass
class Run:
    """The options of one call, whose time runs from when this is made.

    A game that is built within its `with` block is built within that time. Leaving the block clears
    the line of progress.
    """

    timeout: float | None
    jobs: int | None
    progress: Progress
    solver: str | None = None
    solver_command: str | None = None
    symmetry_breaking: bool = True
    method: str | None = None
    _due: float = field(default_factory=lambda: time.monotonic() + _PATIENCE)
    _width: int = 0
    _start: float = field(default_factory=time.monotonic)
    _token: Token["Run"] = field(init=False)

    @staticmethod
    def current() -> "Run":
        """That of the innermost `with` block, or else one without a timeout."""
        return _CURRENT.get(None) or Run(None, None, False)

    def __enter__(self) -> Self:
        positive(self.jobs, "jobs", most=4096)
        self._token = _CURRENT.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _CURRENT.reset(self._token)
        self._show("")

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._start

    def check_time(self, goal: str) -> None:
        if self.timeout is not None and self.elapsed > max(self.timeout, _ALLOWANCE):
            raise StoppedError(f"stopped before {goal}; nothing is lost")

    def report(self, message: str, is_notice: bool) -> None:
        if callable(self.progress):
            self.progress(message)
        elif self.progress and is_notice:
            self._show("")
            print(f"note: {message}", file=sys.stderr)
        elif self.progress and time.monotonic() >= self._due:
            self._due = time.monotonic() + _INTERVAL
            self._show(message)

    def _show(self, line: str) -> None:
        if line or self._width:
            print(line.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        self._width = len(line)
