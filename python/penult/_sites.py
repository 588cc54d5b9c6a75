"""Python's objects as the sites of a game. Equal objects are one site, and unequal ones are two."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from collections.abc import Set as AbstractSet
from numbers import Number
from typing import Any, TypeAlias, cast

from .errors import InputError

# Those of a game file.
_MOST_SITES = 1024
_LONGEST_NAME = 80

# The place of an object among the others: its kind, and then its value.
_Rank: TypeAlias = tuple[int, Any]


class Sites:
    """Gives each site a number, in the order in which they are met."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._spellings: dict[Hashable, Hashable] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def number(self, site: object) -> int:
        try:
            return self._numbers[site]
        except (KeyError, TypeError):
            key = _frozen(site)
        if key not in self._numbers:
            if len(self._numbers) == _MOST_SITES:
                raise InputError(f"the limit is {_MOST_SITES} sites")
            if self._spellings.setdefault(_frozen(key), key) != key:
                raise InputError(
                    f"the site {site!r} stands both with a list and with a tuple, which are "
                    "unequal in Python: write it in one way"
                )
            self._numbers[key] = len(self._numbers)
        return self._numbers[key]

    def in_order(self) -> list[int]:
        """Their numbers, with the sites sorted."""
        ranks = [_rank(site) for site in self._numbers]
        return sorted(range(len(ranks)), key=ranks.__getitem__)

    def names(self) -> list[str]:
        """For each number a name of its own. A string keeps its text if that is fit for a name."""
        sites = list(self._numbers)
        wanted = [_fit(_text(site)) for site in sites]
        names = [name if name == site else "" for site, name in zip(sites, wanted, strict=True)]
        taken, reserved = set(names), set(wanted)
        for number in (number for number in self.in_order() if not names[number]):
            name, count = wanted[number], 1
            while name in taken or (count > 1 and name in reserved):
                count += 1
                name = f"{wanted[number][: _LONGEST_NAME - 5]}~{count}"
            names[number] = name
            taken.add(name)
        return names


class _List(tuple[Hashable, ...]):
    """A list that has a hash. Like a list, it equals no tuple."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _List) and tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__


def _frozen(site: object) -> Hashable:
    """The site in a form that has a hash. Doing it twice turns each list into a plain tuple."""
    if hasattr(site, "tolist"):
        site = site.tolist()
    # Another subclass of tuple may have an equality of its own.
    if type(site) in (tuple, _List) or isinstance(site, Iterator):
        return tuple(map(_frozen, cast(Iterable[object], site)))
    if site != site:  # noqa: PLR0124
        raise InputError(f"{site!r} cannot be a site, since it does not equal itself")
    try:
        hash(site)
    except TypeError:
        if isinstance(site, AbstractSet):
            return frozenset(site)
        if isinstance(site, Mapping) or not isinstance(site, Iterable):
            raise InputError(f"{site!r} cannot be a site, since it has no hash") from None
        return _List(map(_frozen, site))
    return site


def whole(value: Any) -> int | None:  # noqa: ANN401
    """The integer that it equals, if any."""
    try:
        number = int(value.real if isinstance(value, complex) else value)
    except (OverflowError, TypeError, ValueError):
        return None
    return number if number == value else None


def _parts(site: object) -> list[object] | None:
    if isinstance(site, frozenset):
        return sorted(site, key=_rank)
    is_ordered = hasattr(site, "__getitem__") and not isinstance(site, Mapping | type)
    return list(site) if is_ordered and isinstance(site, Iterable) else None


def _rank(site: object) -> _Rank:
    """Numbers, then strings, then sequences, then sets, and then all else by its text."""
    if (number := whole(site)) is not None:
        return 0, number
    if isinstance(site, Number) and not isinstance(site, complex):
        return 0, site
    if isinstance(site, str):
        return 1, site
    if (parts := _parts(site)) is not None:
        return 3 if isinstance(site, frozenset) else 2, [_rank(part) for part in parts]
    return 4, _text(site)


def _text(site: object) -> str:
    if (number := whole(site)) is not None:
        return str(number)
    if isinstance(site, str):
        return str.__str__(site)
    if (parts := _parts(site)) is not None:
        return "-".join(map(_text, parts))
    # An address would differ from run to run.
    return type(site).__name__ if " at 0x" in str(site) else str(site)


def _fit(text: str) -> str:
    symbols = text[:_LONGEST_NAME]
    return "".join(it if it.isprintable() and it != " " else "_" for it in symbols) or "_"
