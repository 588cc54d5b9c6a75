"""Solves the linear programme for the flows of `penult bound`. Nothing here is trusted.

    penult bound tak --programme programme.json
    python3 scripts/find_flows.py programme.json flows.txt.gz
    penult bound tak --flows flows.txt.gz --out DIR

It needs the packages in `requirements.txt` beside it. `src/prove/bound/programme.rs` describes the input.
"""

import argparse
import gzip
import json
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

import highspy
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

Vector = NDArray[np.float64]

# In units of waste. An entry that only one of its two windows can show is otherwise unbounded.
LARGEST_FLOW = 100.0
# In units of charge: how far an entry may move from its rounded value.
LARGEST_REPAIR = 2.0


class Kind(TypedDict):
    least: int | None
    rows: list[list[int]]


class Board(TypedDict):
    side: int
    kinds: list[tuple[int, int]]


class Programme(TypedDict):
    unit: int
    unknowns: int
    kinds: list[Kind]
    boards: list[Board]


@dataclass
class System:
    """matrix @ x >= floor, in units of charge.

    x has the flows, then the least charge of each kind, and last the waste less 8n.
    """

    matrix: csr_array
    floor: Vector
    # The rows of the kinds that grow more common with n, where no rounding error is allowed.
    is_strict: NDArray[np.bool_]


def inequalities(programme: Programme) -> System:
    flows, kinds = programme["unknowns"], programme["kinds"]
    surplus = flows + len(kinds)
    terms: list[tuple[int, int, int]] = []
    floor: list[int] = []
    is_strict: list[bool] = []

    def require(weights: list[tuple[int, int]], least: int, strict: bool) -> None:
        terms.extend((len(floor), column, weight) for column, weight in weights)
        floor.append(least)
        is_strict.append(strict)

    for index, kind in enumerate(kinds):
        least = kind["least"]
        own = [(flows + index, -1)] if least is None else []
        for charge, *numbers in kind["rows"]:
            signed = [(abs(number) - 1, 1 if number > 0 else -1) for number in numbers]
            require(signed + own, (least or 0) - charge, least is not None)
    for board in programme["boards"]:
        counted = [(index, kinds[index]["least"], count) for index, count in board["kinds"]]
        free = [(flows + index, count) for index, least, count in counted if least is None]
        known = sum((least or 0) * count for _, least, count in counted)
        require([*free, (surplus, -1)], 8 * programme["unit"] * board["side"] - known, False)

    rows, columns, weights = np.array(terms).T
    shape = (len(floor), surplus + 1)
    matrix = coo_array((weights.astype(float), (rows, columns)), shape=shape).tocsr()
    matrix.eliminate_zeros()
    return System(matrix, np.array(floor, dtype=float), np.array(is_strict))


def maximise(gain: Vector, matrix: csr_array, floor: Vector, limit: float, whole: bool) -> Vector:
    """The x that maximises gain @ x, where matrix @ x >= floor and no entry is beyond the limit."""
    model = highspy.HighsLp()
    model.num_row_, model.num_col_ = matrix.shape
    model.col_cost_ = -gain
    model.col_lower_, model.col_upper_ = np.full(len(gain), -limit), np.full(len(gain), limit)
    model.row_lower_, model.row_upper_ = floor, np.full(len(floor), highspy.kHighsInf)
    model.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
    model.a_matrix_.start_ = matrix.indptr
    model.a_matrix_.index_ = matrix.indices
    model.a_matrix_.value_ = matrix.data
    solver = highspy.Highs()
    if whole:
        model.integrality_ = [highspy.HighsVarType.kInteger] * len(gain)
    else:
        # A point inside the optimal face leaves most rows some room for rounding. A vertex would not.
        solver.setOptionValue("solver", "ipx")
        solver.setOptionValue("run_crossover", "off")
    solver.passModel(model)
    solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        raise SystemExit(f"HiGHS ended with {solver.getModelStatus().name}")
    return np.array(solver.getSolution().col_value)


def in_whole_numbers(system: System, values: Vector) -> Vector:
    """Rounds, and then moves entries a little until every strict row holds."""
    rounded = np.rint(values)
    lack = system.floor - system.matrix @ rounded
    reach = LARGEST_REPAIR * np.diff(system.matrix.indptr)
    at_risk = np.flatnonzero(system.is_strict & (lack + reach > 0))
    columns = np.unique(system.matrix[at_risk].indices)
    part = system.matrix[at_risk][:, columns]
    repair = maximise(np.zeros(len(columns)), part, lack[at_risk], LARGEST_REPAIR, whole=True)
    rounded[columns] += np.rint(repair)
    return rounded


def main() -> None:
    parser = argparse.ArgumentParser(description="Find the flows for `penult bound tak --flows`.")
    parser.add_argument("programme", type=Path, help="from `penult bound tak --programme`")
    parser.add_argument("flows", type=Path, help="the file to write, which must be new")
    arguments = parser.parse_args()
    if os.path.lexists(arguments.flows):
        parser.error(f"will not write to {arguments.flows}: it exists; choose another name")
    if not os.access(arguments.flows.parent, os.W_OK):
        parser.error(f"cannot write {arguments.flows}: its folder is missing or read-only")

    programme: Programme = json.loads(arguments.programme.read_bytes())
    system, unit = inequalities(programme), programme["unit"]
    gain = np.zeros(system.matrix.shape[1])
    gain[-1] = 1
    best = maximise(gain, system.matrix, system.floor / unit, LARGEST_FLOW, whole=False)
    flows = in_whole_numbers(system, best * unit)[: programme["unknowns"]]
    text = "".join(f"{int(flow)}\n" for flow in flows)
    with tempfile.TemporaryDirectory(dir=arguments.flows.parent) as scratch:
        whole = Path(scratch, "flows")
        whole.write_bytes(gzip.compress(text.encode(), mtime=0))
        whole.rename(arguments.flows)
    print(f"Before rounding, the waste is at least 8n {best[-1]:+.3f}.")


if __name__ == "__main__":
    main()
