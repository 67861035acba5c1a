import sys


def main() -> None:
    tokens = sys.stdin.read().split()
    # Your solution goes here. For now it only counts the tokens of the input.
    print(len(tokens))


main()
