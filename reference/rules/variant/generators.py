"""The generators as students get them: this term's seed, and nothing of the grader's."""

from pathlib import Path
from string import Template

from twentyone.model import Assignment

from ..edition import load_edition
from .code import GENERATORS

TEMPLATES = Path(__file__).parent / "starter"


def starter_files(assignment: Assignment) -> dict[str, str]:
    seed = load_edition(assignment.folder).seed
    provided = {path.name for each in assignment.languages.values() for path in each.provided}
    return {
        name: Template((TEMPLATES / f"{name}.in").read_text("utf-8")).substitute(seed=seed)
        for name in GENERATORS
        if name in provided
    }
