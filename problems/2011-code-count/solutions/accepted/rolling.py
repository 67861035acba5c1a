# The recurrence of solution.ts, keeping only the last two counts.
def count_decodings(code: str) -> int:
    two_back, one_back = 0, 1
    for previous, digit in zip("0" + code, code):
        ending_in_one = one_back if digit != "0" else 0
        ending_in_two = two_back if "10" <= previous + digit <= "26" else 0
        two_back, one_back = one_back, (ending_in_one + ending_in_two) % 1_000_000
    return one_back


print(count_decodings(input().strip()))
