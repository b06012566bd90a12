from rules.memo import memoized


def test_the_results_of_the_last_two_inputs_are_kept():
    def ask(inputs):
        memoized("test", [inputs], lambda: worked_out.append(inputs))

    worked_out = []
    for inputs in "aabacb":
        ask(inputs)
    assert worked_out == list("abcb")
