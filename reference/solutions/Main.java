import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

/** Baekjoon 12100 by the walker: each line is walked from the wall outward, in place. */
public class Main {
    static final int MOVES = 5;
    static int n;

    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        n = Integer.parseInt(reader.readLine().trim());
        int[] board = new int[n * n];
        for (int row = 0; row < n; row++) {
            StringTokenizer cells = new StringTokenizer(reader.readLine());
            for (int col = 0; col < n; col++) {
                board[row * n + col] = Integer.parseInt(cells.nextToken());
            }
        }
        System.out.println(best(board, MOVES));
    }

    static int best(int[] board, int movesLeft) {
        int largest = 0;
        if (movesLeft == 0) {
            for (int tile : board) {
                largest = Math.max(largest, tile);
            }
            return largest;
        }
        // Where the first line touches the wall, the stride to the next line, the stride outward.
        int[][] walls = {{0, n, 1}, {n - 1, n, -1}, {0, 1, n}, {(n - 1) * n, 1, -n}};
        for (int[] wall : walls) {
            int[] next = board.clone();
            for (int line = 0; line < n; line++) {
                walk(next, wall[0] + line * wall[1], wall[2]);
            }
            largest = Math.max(largest, best(next, movesLeft - 1));
        }
        return largest;
    }

    static void walk(int[] board, int wall, int outward) {
        int index = wall;
        int block = 0;
        for (int step = 0; step < n; step++) {
            int tile = board[wall + step * outward];
            if (tile == 0) {
                continue;
            }
            board[wall + step * outward] = 0;
            if (tile == block) {
                board[index - outward] = tile * 2;
                block = 0;
            } else {
                board[index] = tile;
                block = tile;
                index += outward;
            }
        }
    }
}
