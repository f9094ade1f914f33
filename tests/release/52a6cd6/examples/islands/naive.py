"""Counts the islands: groups of '#' that are joined up, down, left or right."""

rows, _ = map(int, input().split())
land = {(r, c) for r in range(rows) for c, cell in enumerate(input()) if cell == "#"}
islands = 0
while land:
    islands += 1
    shore = [land.pop()]
    for r, c in shore:
        near = land & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        land -= near
        shore += near
print(islands)
