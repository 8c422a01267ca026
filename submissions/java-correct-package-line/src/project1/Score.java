package project1;

public class Score {
    int player;
    int dealer;
    int ties;

    int games() {
        return player + dealer + ties;
    }

    @Override
    public String toString() {
        double percent = games() == 0 ? 0 : player * 100.0 / games();
        return "Number of Player wins: " + player
            + "\nNumber of Dealer wins: " + dealer
            + "\nNumber of tie games: " + ties
            + "\nTotal # of games played is: " + games()
            + "\nPercentage of Player wins: " + String.format("%.1f", percent) + "%";
    }
}
