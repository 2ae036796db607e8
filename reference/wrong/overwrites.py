"""A wrong solution of Baekjoon 12100: a tile is written before the cursor has stepped on."""

from __future__ import annotations


def move(board: list[list[int]], turns: int) -> list[list[int]]:
    for _ in range(turns):
        board = [list(column) for column in zip(*board[::-1])]
    moved = [[0] * len(board) for _ in board]
    for r, row in enumerate(board):
        cursor = 0
        for tile in filter(None, row):
            if moved[r][cursor] == 0:
                moved[r][cursor] = tile
            elif moved[r][cursor] == tile:
                moved[r][cursor] *= 2
                cursor += 1
            else:
                moved[r][cursor] = tile
                cursor += 1
    return moved


def best(board: list[list[int]], depth: int) -> int:
    if depth == 5:
        return max(map(max, board))
    return max(best(move(board, turns), depth + 1) for turns in range(4))


n = int(input())
print(best([list(map(int, input().split())) for _ in range(n)], 0))
