/* Baekjoon 12100 by counting: each number below 4^5 spells one sequence of moves. */
#include <stdio.h>
#include <string.h>

#define MOVES 5

static int n, start[20][20], board[20][20], merged[20][20];
static const int ROW_STEP[4] = {0, 0, -1, 1}, COL_STEP[4] = {-1, 1, 0, 0};

/* Pushes one tile cell by cell, until it meets the wall or another tile. */
static void push(int row, int col, int direction) {
    int tile = board[row][col];
    board[row][col] = 0;
    for (;;) {
        int r = row + ROW_STEP[direction], c = col + COL_STEP[direction];
        if (r < 0 || r >= n || c < 0 || c >= n) break;
        if (board[r][c] == tile && !merged[r][c]) {
            board[r][c] = tile * 2;
            merged[r][c] = 1;
            return;
        }
        if (board[r][c] != 0) break;
        row = r;
        col = c;
    }
    board[row][col] = tile;
}

static void slide(int direction) {
    memset(merged, 0, sizeof merged);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            /* The tiles nearest the wall go first. */
            int row = ROW_STEP[direction] > 0 ? n - 1 - i : i;
            int col = COL_STEP[direction] > 0 ? n - 1 - j : j;
            if (board[row][col] != 0) push(row, col, direction);
        }
    }
}

int main(void) {
    int best = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n * n; i++) {
        if (scanf("%d", &start[i / n][i % n]) != 1) return 1;
    }
    for (int sequence = 0; sequence < 1 << (2 * MOVES); sequence++) {
        memcpy(board, start, sizeof board);
        for (int move = 0; move < MOVES; move++) slide((sequence >> (2 * move)) & 3);
        for (int row = 0; row < n; row++) {
            for (int col = 0; col < n; col++) {
                if (board[row][col] > best) best = board[row][col];
            }
        }
    }
    printf("%d\n", best);
    return 0;
}
