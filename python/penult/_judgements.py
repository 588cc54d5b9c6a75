"""The kernel's judgement behind a result, which tables and pictures of certificates need."""

import json
from pathlib import Path
from typing import Any, Self

from . import _native
from ._arguments import Writing
from ._running import Run
from .errors import InputError

# These tell how a run went, so a later check of its certificate need not repeat them.
_OF_THE_RUN = {"complete", "refutations", "rejected"}


class Judgement:
    """Only the kernel makes one, so a pickle keeps no more than the place of its certificate."""

    def __init__(self, output: _native.Output | None, folder: Path | None) -> None:
        self.output, self.folder = output, folder

    def __reduce__(self) -> tuple[type[Self], tuple[None, Path | None]]:
        return type(self), (None, self.folder)

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self

    def confirmed(self, fields: dict[str, Any]) -> _native.Output:
        """After unpickling, the certificate is checked again and must still give these fields."""
        if self.output is not None:
            return self.output
        if self.folder is None:
            raise InputError(
                "this result was unpickled and has no certificate that could be checked again: "
                "compute it with `out`, or use its attributes"
            )
        with Run(None, None, True) as run:
            output, _ = _native.verify(self.folder, None, Writing(False, []), run)
        found: dict[str, Any] = json.loads(output.json)
        if any(fields.get(name) != found[name] for name in found.keys() - _OF_THE_RUN):
            raise InputError(
                f"the certificate in {self.folder} gives another result than the unpickled one: "
                "`verify` says what it proves"
            )
        self.output = output
        return output
