#!/usr/bin/env python3
"""Score folded stacks rebuilt from pstats against the stacks that really ran.

    score_stacks.py TRUTH.folded CANDIDATE.folded

Stacks are compared by their innermost four frames, weighted by self time, in percent:
  false_percent    the candidate's time on call paths that never ran (lower is better)
  overlap_percent  the time that both put on the same path (higher is better)
Cutting a tree short lowers both figures, so read them together.
"""

from __future__ import annotations

import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

CONTEXT = 4


class Score(NamedTuple):
    false_percent: float
    overlap_percent: float


def shares(path: Path) -> dict[tuple[str, ...], float]:
    weights: dict[tuple[str, ...], float] = defaultdict(float)
    with path.open(encoding="utf-8", errors="replace") as lines:
        for line in filter(str.strip, lines):
            stack, weight = line.rsplit(" ", 1)
            weights[tuple(stack.rsplit(";", CONTEXT)[-CONTEXT:])] += float(weight)
    total = sum(weights.values())
    return {stack: 100 * weight / total for stack, weight in weights.items()}


def score(truth_file: Path, candidate_file: Path) -> Score:
    truth, candidate = shares(truth_file), shares(candidate_file)
    false = sum(share for stack, share in candidate.items() if stack not in truth)
    overlap = sum(min(share, truth.get(stack, 0)) for stack, share in candidate.items())
    return Score(round(false, 2), round(overlap, 2))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    print(json.dumps(score(Path(sys.argv[1]), Path(sys.argv[2]))._asdict()))
