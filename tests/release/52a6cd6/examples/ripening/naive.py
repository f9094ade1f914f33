"""Days until all fruit is ripe, or -1. Each day a ripe one (1) ripens its unripe neighbours (0)."""

_, rows = map(int, input().split())
box = {(r, c): int(cell) for r in range(rows) for c, cell in enumerate(input().split())}
days = 0
while turning := [
    (r, c)
    for (r, c), fruit in box.items()
    if fruit == 0 and 1 in map(box.get, [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)])
]:
    box.update(dict.fromkeys(turning, 1))
    days += 1
print(-1 if 0 in box.values() else days)
