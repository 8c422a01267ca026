import java.util.Arrays;
import java.util.Scanner;

public class ConnectFour {
    static void printBoard(char[][] board) {
        for (int row = board.length - 1; row >= 0; row--) {
            for (int column = 0; column < board[row].length; column++) {
                System.out.print((column > 0 ? " " : "") + board[row][column]);
            }
            System.out.println();
        }
        System.out.println();
    }

    static boolean hasWon(char[][] board, int column, int row, char chip) {
        int run = 0;
        for (int c = 0; c < board[row].length; c++) {
            run = board[row][c] == chip ? run + 1 : 0;
            if (run >= 4) return true;
        }
        run = 0;
        for (int r = 0; r < board.length; r++) {
            run = board[r][column] == chip ? run + 1 : 0;
            if (run > 3) return true;
        }
        return false;
    }

    public static void main(String[] args) {
        Scanner keys = new Scanner(System.in);
        System.out.print("Height of the board: ");
        int height = keys.nextInt();
        System.out.print("Length of the board: ");
        int length = keys.nextInt();
        char[][] board = new char[height][length];
        for (char[] cells : board) Arrays.fill(cells, '-');
        printBoard(board);
        System.out.println("Player 1: x\nPlayer 2: o");
        int[] filled = new int[length];
        int free = height * length;
        int player = 1;
        while (free > 0) {
            System.out.print("Player " + player + ", which column? ");
            int column = keys.nextInt();
            if (filled[column] == height) {
                System.out.println("That column is full.");
                continue;
            }
            char chip = player == 1 ? 'x' : 'o';
            int row = filled[column]++;
            board[row][column] = chip;
            free--;
            printBoard(board);
            if (hasWon(board, column, row, chip)) {
                System.out.println("Player " + player + " won the game!");
                return;
            }
            player = 3 - player;
        }
        System.out.println("Draw. Nobody wins.");
    }
}
