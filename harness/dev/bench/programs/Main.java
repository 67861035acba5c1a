import java.util.Scanner;

public class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int best = -100, run = 0;
    for (int left = in.nextInt(); left > 0; left--) best = Math.max(best, run = Math.max(run, 0) + in.nextInt());
    System.out.println(best);
  }
}
