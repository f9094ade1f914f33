"""The JSON Schema that editors check descriptions with."""

import json
import re
from contextlib import suppress

from common import BUILD, MARKS, ROOT, Case

Draft7Validator = None
with suppress(ImportError):
    from jsonschema import Draft7Validator

GRID = {"grid": "A", "rows": "N", "columns": "N+1", "cells": {"min": -1, "max": "N"}, "separator": " "}
MOVES = {"repeat": "N", "input": ["r turn"], "distinct": ["r"], "inline": True, "require": ["A[r][0] == 0"]}
SECTIONS = {
    "$schema": "description.schema.json",
    "version": 2,
    "input": ["N", GRID, MOVES, {"repeat": [0, 5], "until": "0", "input": ["x"]}],
    "limits": {"N": [1, 9, 2], "r": [0, "N-1"], "turn": {"of": ["L", "R"]}, "x": {"min": 0.5, "max": 1, "real": True}},
    "reference": "naive.py",
    "subjects": {"run": {"command": ["./run"]}, "wide": {"link": ["a.c"], "flags": "-mavx2", "needs": ["avx2"]}},
    "tolerance": 1e-9,
}


class Schema(Case):
    def setUp(self):
        if not Draft7Validator:
            self.lacks("jsonschema")
        schema = json.loads((BUILD / "share/gridfuzz/description.schema.json").read_text())
        Draft7Validator.check_schema(schema)
        self.schema = Draft7Validator(schema)

    def test_descriptions_of_both_versions_pass(self):
        files = [path.read_text() for folder in ("examples", "bench", "tests") for path in (ROOT / folder).rglob("*.json")]
        blocks = [block for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")] for block in re.findall(r"(?s)```json\n(\{.*?)```", path.read_text())]
        examples = [each for each in map(json.loads, files + [block for block in blocks if '"version"' in block and "..." not in block])
                    if isinstance(each, dict) and "version" in each and ("cells" in each or "input" in each)]
        self.assertGreater(len(examples), 12)
        needy = {"subjects": {"wide": {"command": ["cat"], "needs": ["avx2"]}}}
        for description in [MARKS, MARKS | needy, SECTIONS, *examples]:
            self.schema.validate(description)

    def test_mistakes_are_caught(self):
        for description in [
            MARKS | {"version": 3},
            MARKS | {"colums": "C"},
            MARKS | {"limits": {"R": [1, "C"]}},
            MARKS | {"fixed": [{"row": 0, "column": 1, "value": "#"}]},
            SECTIONS | {"header": "N"},
            SECTIONS | {"input": ["a b c d e f g h i"]},
            SECTIONS | {"input": [GRID | {"cells": {"min": 0, "max": 0.5}}]},
            SECTIONS | {"input": [MOVES | {"until": "0 0"}]},
            SECTIONS | {"input": [MOVES | {"input": [{"grid": "B"}]}]},
            SECTIONS | {"limits": {"N": [1]}},
            SECTIONS | {"subjects": {"run": {"command": "./run"}}},
            SECTIONS | {"tolerance": -1},
            SECTIONS | {"input": [GRID | {"type": "float"}]},
            SECTIONS | {"input": [GRID | {"type": "uint8", "align": 24}]},
            SECTIONS | {"outputs": [GRID]},
        ]:
            self.assertFalse(self.schema.is_valid(description), description)
