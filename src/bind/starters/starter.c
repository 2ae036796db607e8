// An adapter for your game. Finish `move`, and leave the rest as it is.
#include <stdio.h>
#include <stdlib.h>

// Have your game slide `board` left, right, up or down, with no new tile. Empty cells are 0.
static void move(int board[20][20], const char *direction) {
    (void)board, (void)direction;
    fputs("The adapter is not finished: call your game in move().\n", stderr);
    exit(1);
}

int main(void) {
    char direction[8];
    int rows, cols, board[20][20];
    while (scanf("%7s %d %d", direction, &rows, &cols) == 3) {
        for (int at = 0; at < rows * cols; at++) {
            if (scanf("%d", &board[at / cols][at % cols]) != 1) return 1;
        }
        move(board, direction);
        for (int at = 0; at < rows * cols; at++) printf("%d ", board[at / cols][at % cols]);
        puts("");
    }
    return 0;
}
