/* A right solution of Baekjoon 12094, into which one cut is planted at a time. */
#include <stdio.h>
#include <string.h>

#define MOVES 10

typedef struct {
    int cell[20][20];
    int top, tiles, merges, score;
} Board;

enum { LEFT, RIGHT, UP, DOWN };

static const int ORDER[4] = {LEFT, RIGHT, UP, DOWN};
static int n, best, total;
/* GLOBALS */

/* Gives whether anything has moved. */
static int slide(const Board *from, int direction, Board *to) {
    int moved = 0, is_across = direction == LEFT || direction == RIGHT;
    int wall = direction == LEFT || direction == UP ? 0 : n - 1, step = wall == 0 ? 1 : -1;
    to->top = from->top, to->merges = to->score = 0;
    for (int line = 0; line < n; line++) {
        int tiles[20], count = 0, held = 0;
        for (int nth = 0, at = wall; nth < n; nth++, at += step) {
            int tile = is_across ? from->cell[line][at] : from->cell[at][line];
            if (tile == 0) continue;
            if (tile == held) {
                tiles[count - 1] = 2 * tile, held = 0;
                to->merges++, to->score += 2 * tile;
                if (2 * tile > to->top) to->top = 2 * tile;
            } else {
                tiles[count++] = held = tile;
            }
            moved |= count <= nth;
        }
        for (int nth = 0, at = wall; nth < n; nth++, at += step) {
            *(is_across ? &to->cell[line][at] : &to->cell[at][line]) = nth < count ? tiles[nth] : 0;
        }
    }
    to->tiles = from->tiles - to->merges;
    return moved;
}

static void search(const Board *board, int depth) {
    int left = MOVES - depth, top = board->top;
    if (top > best) best = top;
    if (top << left <= best) return;
    /* AT A BOARD */

    Board next[4];
    int moved[4], most_merges = 0, best_score = 0, largest = 0;
    for (int direction = 0; direction < 4; direction++) {
        moved[direction] = slide(board, direction, &next[direction]);
        if (next[direction].merges > most_merges) most_merges = next[direction].merges;
        if (next[direction].score > best_score) best_score = next[direction].score;
        if (next[direction].top > largest) largest = next[direction].top;
    }
    for (int nth = 0; nth < 4; nth++) {
        int direction = ORDER[nth];
        if (!moved[direction]) continue;
        const Board *after = &next[direction];
        /* BEFORE A MOVE */
        search(after, depth + 1);
    }
}

int main(void) {
    static Board board;
    if (scanf("%d", &n) != 1) return 1;
    for (int row = 0; row < n; row++) {
        for (int col = 0; col < n; col++) {
            int *cell = &board.cell[row][col];
            if (scanf("%d", cell) != 1) return 1;
            if (*cell > board.top) board.top = *cell;
            board.tiles += *cell != 0, total += *cell;
        }
    }
    search(&board, 0);
    printf("%d\n", best);
    return 0;
}
