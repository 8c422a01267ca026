"""A replay names the line that the whole check named.

One input is too little to mend by, since an edit might fit only that input.
"""

from collections.abc import Sequence

from twentyone.result import Mistake


def placed_as_in(whole: Sequence[Mistake], shown: Mistake) -> Mistake:
    """`shown` keeps its own input, message and transcript."""
    alike = [each for each in whole if each["code"] == shown["code"] and not each["hidden"]]
    # Under the general rules, a mistake's rule is that of a case, and a replay is no case.
    replayed = [each for each in alike if each["inputs"] == shown["inputs"]]
    alike = [*replayed, *(each for each in alike if each["rule"] == shown["rule"])]
    same = next((each for each in alike if each["shown_at"] == shown["shown_at"]), None)
    if same is None:
        return shown
    # The evidence gives the variables' values, which hold for its own input only.
    is_its_input = (same["inputs"], same["draws"]) == (shown["inputs"], shown["draws"])
    return {
        **same,
        "message": shown["message"],
        "inputs": shown["inputs"],
        "draws": shown["draws"],
        "replay": shown["replay"],
        "transcript": shown["transcript"],
        "detail": same["detail"] if is_its_input else shown["detail"],
    }
