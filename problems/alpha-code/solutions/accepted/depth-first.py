# Depth first, one digit before two, is dictionary order.
from typing import Iterator


def decodings(rest: str, word: str) -> Iterator[str]:
    if not rest:
        yield word
    for length in (1, 2):
        if len(rest) >= length and rest[0] != "0" and int(rest[:length]) <= 26:
            yield from decodings(rest[length:], word + chr(64 + int(rest[:length])))


words = list(decodings(input().strip(), ""))
print(*words, len(words), sep="\n")
