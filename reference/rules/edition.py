"""One term's numbers and texts, as game.yaml gives them."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from twentyone.assignment.yamlfile import read_yaml
from twentyone.errors import InputError

FILE_NAME = "game.yaml"
USUAL_FOLDER = Path(__file__).resolve().parent.parent


@dataclass(frozen=True, eq=False)  # Equal files share one, so that it is a cheap key for caches.
class Edition:
    seed: int
    target: int
    dealer_low: int
    dealer_high: int
    names: Mapping[int, str]  # by rank, from 1
    worths: Mapping[int, int]
    texts: Mapping[str, str]  # {} stands for the line's value

    @property
    def dealer_hands(self) -> range:
        return range(self.dealer_low, self.dealer_high + 1)

    def line(self, kind: str, value: object = "...") -> str:
        return self.texts[kind].replace("{}", str(value))


def load_edition(folder: Path) -> Edition:
    file = folder / FILE_NAME
    return _load(file, file.read_bytes() if file.exists() else b"")


@functools.lru_cache(16)
def _load(file: Path, _content: bytes) -> Edition:
    root = read_yaml(file)
    if root is None:
        raise InputError.at(file, 1, "the file is empty", "Write it again with init variant")
    keys = ("seed", "target", "dealer_low", "dealer_high", "cards", "text")
    fields = root.fields(keys, keys)
    cards = fields["cards"].mapping()
    target = fields["target"].whole_number()
    return Edition(
        fields["seed"].whole_number(),
        target,
        fields["dealer_low"].whole_number(),
        fields["dealer_high"].whole_number(),
        dict(enumerate(cards, 1)),
        {rank: node.whole_number(1) for rank, node in enumerate(cards.values(), 1)},
        {
            name: node.text().replace("{target}", str(target))
            for name, node in fields["text"].mapping().items()
        },
    )
