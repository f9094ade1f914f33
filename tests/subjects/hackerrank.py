"""Bomberman that writes to OUTPUT_PATH, and changes a module that a warm interpreter has loaded."""

import os
import sys

sys.runs = getattr(sys, "runs", 0) + 1
rows, columns, seconds = map(int, input().split())
cells = {(r, c) for r in range(rows) for c in range(columns)}
bombs = {(r, c) for r in range(rows) for c, cell in enumerate(input()) if cell == "O"}
if seconds % 2 == 0:
    bombs = cells
elif seconds > 1:
    for _ in range(1 if seconds % 4 == 3 else 2):
        bombs = cells - {(r + y, c + x) for r, c in bombs for y, x in ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0))}
with open(os.environ["OUTPUT_PATH"], "w") as out:
    for r in range(rows * sys.runs):
        print("".join("O" if (r, c) in bombs else "." for c in range(columns)), file=out)
sys.exit()
