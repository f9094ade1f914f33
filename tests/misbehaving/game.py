"""The subject of game.c, in Python."""

import os

import gridfuzz

HOW = os.environ["MISBEHAVIOUR"]
board, turns = [], []


def slips(name):
    return HOW == name and board[1][1] == "X"


def gridfuzz_start(case):
    board[:], turns[:] = map(list, case["board"]), []
    if HOW == "rejects a legal start" and board[0][0] == "O":
        gridfuzz.reject("the corner is taken")


def gridfuzz_moves():
    free = [(row, column) for row in range(3) for column in range(3) if board[row][column] == "."]
    return [move for move in free if move != (2, 2) or not slips("missing move")] + [(1, 1)] * slips("extra move")


def gridfuzz_move_name(move):
    return ("ABC" if slips("wrong name") else "abc")[move[1]] + str(move[0] + 1)


def gridfuzz_step(move):
    board[move[0]][move[1]] = "XO"[len(turns) % 2]
    turns.append(move)
    assert not slips("broken property"), "<all> is well"


def gridfuzz_undo(move):
    if not slips("bad undo"):
        turns.pop()
    board[move[0]][move[1]] = "."


def gridfuzz_show():
    taken = sum((cell != ".") << place for place, cell in enumerate(sum(board, [])))
    return {"board": board, "taken": taken, "turn": "XO"[len(turns) % 2] + " moves"}
