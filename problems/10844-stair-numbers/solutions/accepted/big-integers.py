# Python's integers are exact, so one reduction at the end is enough.
def count_stair_numbers(digits: int) -> int:
    ending = [0] + [1] * 9
    for _ in range(digits - 1):
        ending = [below + above for below, above in zip([0] + ending[:-1], ending[1:] + [0])]
    return sum(ending) % 1_000_000_000


print(count_stair_numbers(int(input())))
