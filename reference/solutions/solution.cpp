// Baekjoon 12100 with the two sound cuts. With MOVES = 10 it solves 12094.
#include <algorithm>
#include <array>
#include <iostream>

constexpr int MOVES = 5;

using Board = std::array<std::array<int, 20>, 20>;

int n;
int best;

// The cell that lies `step` cells from the wall, in one of the lines that slide toward it.
template <class B>
auto &cell(B &board, int direction, int line, int step) {
    int along = direction % 2 == 0 ? step : n - 1 - step;
    return direction < 2 ? board[line][along] : board[along][line];
}

Board slide(const Board &board, int direction) {
    Board next{};
    for (int line = 0; line < n; line++) {
        int placed = 0;
        bool may_merge = false;
        for (int step = 0; step < n; step++) {
            int tile = cell(board, direction, line, step);
            if (tile == 0) continue;
            if (may_merge && cell(next, direction, line, placed - 1) == tile) {
                cell(next, direction, line, placed - 1) *= 2;
                may_merge = false;
            } else {
                cell(next, direction, line, placed++) = tile;
                may_merge = true;
            }
        }
    }
    return next;
}

void search(const Board &board, int depth) {
    int largest = 0;
    for (int row = 0; row < n; row++) {
        for (int col = 0; col < n; col++) largest = std::max(largest, board[row][col]);
    }
    best = std::max(best, largest);
    // A move at most doubles the largest tile.
    if (depth == MOVES || (largest << (MOVES - depth)) <= best) return;
    for (int direction = 0; direction < 4; direction++) {
        Board next = slide(board, direction);
        // A move that changes nothing only wastes a move.
        if (next != board) search(next, depth + 1);
    }
}

int main() {
    Board board{};
    std::cin >> n;
    for (int row = 0; row < n; row++) {
        for (int col = 0; col < n; col++) std::cin >> board[row][col];
    }
    search(board, 0);
    std::cout << best << '\n';
}
