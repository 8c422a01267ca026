"""A mistake that shows only after an input which should have changed nothing began there."""

from twentyone.assignment.answers import AnswerKey
from twentyone.diagnose.study import Study
from twentyone.diagnose.text import TEXT_RULES
from twentyone.result import Mistake


def upsetting_turn(mistake: Mistake, key: AnswerKey) -> int | None:
    """A finding's inputs are the fewest that show it, so any such input among them is needed."""
    if key.model is None or mistake["rule"] in TEXT_RULES:
        return None
    earlier = enumerate(mistake["inputs"][:-1], 1)
    return next((turn for turn, typed in earlier if typed not in key.model.main_moves), None)


def charged_where_it_begins(mistake: Mistake, studied: Study, key: AnswerKey) -> Mistake:
    turn = upsetting_turn(mistake, key)
    if turn is None:
        return mistake
    run = studied.runs.get(tuple(mistake["inputs"][:turn]), mistake["draws"])
    rule = studied.evidence.examiner.examine(run).last_rule
    if rule == mistake["rule"]:
        return mistake
    message = f"{mistake['message']} This happens only once {run.inputs[-1]} has been typed."
    return {**mistake, "rule": rule, "message": message}
