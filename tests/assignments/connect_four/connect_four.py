def print_board(board):
    for row in reversed(board):
        print(" ".join(row))
    print()


def drop(board, column, chip):
    for row in range(len(board)):
        if board[row][column] == "-":
            board[row][column] = chip
            return row
    return -1


def has_won(board, column, row, chip):
    across = 0
    for each in range(len(board[0])):
        across = across + 1 if board[row][each] == chip else 0
        if across == 4:
            return True
    upwards = 0
    for each in range(len(board)):
        upwards = upwards + 1 if board[each][column] == chip else 0
        if upwards == 4:
            return True
    return False


def main():
    height = int(input("Height of the board: "))
    length = int(input("Length of the board: "))
    board = [["-"] * length for _ in range(height)]
    print_board(board)
    print("Player 1: x")
    print("Player 2: o")
    moves = 0
    while True:
        player = moves % 2 + 1
        chip = "x" if player == 1 else "o"
        column = int(input(f"Player {player}, which column? "))
        row = drop(board, column, chip)
        if row < 0:
            print("That column is full.")
            continue
        moves += 1
        print_board(board)
        if has_won(board, column, row, chip):
            print(f"Player {player} won the game!")
            return
        if moves == height * length:
            print("Draw. Nobody wins.")
            return


if __name__ == "__main__":
    main()
