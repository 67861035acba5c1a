import java.util.StringTokenizer

fun main() {
    val tokens = StringTokenizer(System.`in`.bufferedReader().readText())
    // Your solution goes here. For now it only counts the tokens of the input.
    println(tokens.countTokens())
}
