import java.io.*;
import java.util.*;

public class Main {
    private static final BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    private static StringTokenizer line = new StringTokenizer("");

    /** The next token, or null at the end of the input. */
    static String next() throws IOException {
        while (!line.hasMoreTokens()) {
            String text = in.readLine();
            if (text == null) return null;
            line = new StringTokenizer(text);
        }
        return line.nextToken();
    }

    public static void main(String[] args) throws IOException {
        // Your solution goes here. For now it only counts the tokens of the input.
        int tokens = 0;
        while (next() != null) tokens++;
        System.out.println(tokens);
    }
}
