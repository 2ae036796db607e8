// An adapter for your game. Finish `move`, and leave the rest as it is.
import java.util.Scanner;

class Adapter {
    /** Have your game slide the board left, right, up or down, with no new tile. Empty cells are 0. */
    static int[][] move(int[][] board, String direction) {
        throw new Error("The adapter is not finished: call your game in move().");
    }

    public static void main(String[] arguments) {
        for (Scanner in = new Scanner(System.in); in.hasNext(); System.out.println()) {
            String direction = in.next();
            int[][] board = new int[in.nextInt()][in.nextInt()];
            for (int[] row : board) java.util.Arrays.setAll(row, at -> in.nextInt());
            for (int[] row : move(board, direction)) {
                for (int cell : row) System.out.print(cell + " ");
            }
        }
    }
}
