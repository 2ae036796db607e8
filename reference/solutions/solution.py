"""Baekjoon 12100 by rotate-then-left: only one direction is ever written out."""

from __future__ import annotations

import sys

MOVES = 5


def tilt_left(row: list[int]) -> list[int]:
    tilted = [0] * len(row)
    cursor = 0
    for tile in row:
        if tile == 0:
            continue
        if tilted[cursor] == 0:
            tilted[cursor] = tile
        elif tilted[cursor] == tile:
            tilted[cursor] *= 2
            cursor += 1
        else:
            cursor += 1
            tilted[cursor] = tile
    return tilted


def best(board: list[list[int]], moves_left: int) -> int:
    if moves_left == 0:
        return max(map(max, board))
    largest = 0
    for _ in range(4):
        largest = max(largest, best([tilt_left(row) for row in board], moves_left - 1))
        board = [list(column) for column in zip(*board[::-1])]
    return largest


def main() -> None:
    n = int(sys.stdin.readline())
    board = [list(map(int, sys.stdin.readline().split())) for _ in range(n)]
    print(best(board, MOVES))


main()
