package judge.week1;

import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** Bomberman in a package and a class of another name, with static state and System.exit. */
public class Bombs {
    static List<String> grid = new ArrayList<>();

    static boolean bomb(int r, int c) {
        return r >= 0 && r < grid.size() && grid.get(r).startsWith("O", c);
    }

    static void blast() {
        List<String> left = new ArrayList<>();
        for (int r = 0; r < grid.size(); r++) {
            StringBuilder row = new StringBuilder();
            for (int c = 0; c < grid.get(r).length(); c++)
                row.append(bomb(r, c) || bomb(r - 1, c) || bomb(r + 1, c) || bomb(r, c - 1) || bomb(r, c + 1) ? '.' : 'O');
            left.add(row.toString());
        }
        grid = left;
    }

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int seconds = Integer.parseInt(in.nextLine().split(" ")[2]);
        while (in.hasNext()) grid.add(seconds % 2 == 0 ? in.next().replace('.', 'O') : in.next());
        if (seconds % 2 == 1 && seconds > 1) blast();
        if (seconds % 4 == 1 && seconds > 1) blast();
        System.out.print(String.join("\n", grid));
        System.exit(0);
    }
}
