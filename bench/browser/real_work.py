"""Varied real work to record: parse, copy, print and compare the standard library's own source.

Usage: real_work.py SECONDS
"""

import ast
import copy
import difflib
import io
import itertools
import pprint
import sys
import time
import tokenize
from pathlib import Path


def rewrite(source: str) -> None:
    tree = copy.deepcopy(ast.parse(source))
    printed = ast.unparse(tree)
    list(difflib.unified_diff(source.splitlines(), printed.splitlines()))
    tokens = tokenize.generate_tokens(io.StringIO(printed).readline)
    pprint.pformat([token.string for token in tokens])
    ast.dump(tree)


def main() -> None:
    deadline = time.monotonic() + float(sys.argv[1])
    for module in itertools.cycle(sorted(Path(ast.__file__).parent.glob("*.py"))):
        if time.monotonic() > deadline:
            return
        rewrite(module.read_text(encoding="utf-8", errors="replace"))


if __name__ == "__main__":
    main()
