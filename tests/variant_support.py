"""Random variants, and solutions to them that owe nothing to the reference or to game.yaml."""

import json
import random
import re
from string import Template

from support import PROGRAMS, twentyone, write

ENTRIES = {"python": "blackjack.py", "java": "BlackJack.java"}
NAMES = ["ACE", *map(str, range(2, 11)), "JACK", "QUEEN", "KING"]
USUAL = {"seed": 0, "target": 21, "dealer_low": 16, "dealer_high": 26}
# The usual text comes first.
TEXTS = {
    "banner": ["START GAME #{}", "=== Round {} ===", "{} is the number of this deal"],
    "card": ["Your card is a {}!", "You drew: {}", "A {} slides over to you."],
    "hand": ["Your hand is: {}", "Running sum = {}", "You now hold {} points."],
    "menu1": ["1. Get another card", "[1] Hit", "Twist (1)"],
    "menu2": ["2. Hold hand", "[2] Stand", "Stick (2)"],
    "menu3": ["3. Print statistics", "[3] Scoreboard", "How am I doing? (3)"],
    "menu4": ["4. Exit", "[4] Quit", "Walk away (4)"],
    "prompt": ["Choose an option:", "Your move>", "What now?"],
    "dealer": ["Dealer's hand: {}", "The bank shows {}.", "Croupier: {}"],
    "blackjack": ["BLACKJACK! You win!", "Exactly {target}! Well played.", "PONTOON!"],
    "bust": ["You exceeded {target}! You lose.", "Over {target}. Too bad!", "Ouch, too greedy."],
    "win": ["You win!", "This one is yours.", "The dealer loses!"],
    "lose": ["Dealer wins!", "The bank takes it.", "You do not win."],
    "tie": ["It's a tie! No one wins!", "Push.", 'A "stand-off": 50% each, \u00e9galit\u00e9!'],
    "wins": ["Number of Player wins: {}", "Victories: {}", "You beat the dealer {} times"],
    "losses": ["Number of Dealer wins: {}", "Defeats: {}", "{} went to the bank"],
    "ties": ["Number of tie games: {}", "Stand-offs: {}", "Nobody won {} of them"],
    "total": ["Total # of games played is: {}", "Rounds so far: {}", "All told, {}."],
    "percentage": ["Percentage of Player wins: {}%", "Win rate: {} %", "Success ({} per cent)"],
    "invalid": [
        "Invalid input! Please enter an integer value between 1 and 4.",
        "No such option. Type 1, 2, 3 or 4.",
        "Pardon?",
    ],
}


def _instead(text, other):
    return rf"print\(\${text} ", f"print(${other} "


# For each rule, faults as a pattern and its replacement. Each fits both languages' templates.
FAULTS = {
    "game-number": [(r"\$banner, game\)", "$banner, game - 1)"), (r"game \+= 1", "game += 2")],
    "cards": [
        (r"NAMES\[rank\]", "NAMES[rank - rank % 2]"),
        (r"hand \+= WORTHS\[rank\]", "hand += WORTHS[rank] + 1"),
    ],
    "menu": [(r" *print\(\$menu3\);?\n", "")],
    "blackjack": [_instead("blackjack", "win"), (r" *print\(\$blackjack .*\n", "")],
    "bust": [_instead("bust", "lose"), (r"hand > \$target", "hand > $target + 1")],
    "dealer-bust": [(r"\$win(.*dealer-bust)", r"$lose\1")],
    "higher-hand": [(r"\$win(.*higher-hand)", r"$lose\1"), (r" *print.*higher-hand\n", "")],
    "dealer-wins": [_instead("lose", "tie"), (r"dealer > \$target", "dealer >= $target")],
    "tie": [_instead("tie", "lose"), (r"hand > dealer", "hand >= dealer")],
    "statistics": [(r"ties \+= 1", "ties += 0"), (r"\$losses, losses", "$losses, losses + ties")],
    "percentage": [(r"100\.0 \* wins", "1.0 * wins"), (r"100\.0 \* wins", "100.0 * losses")],
    "invalid-input": [(r"print\(\$invalid \+ ", "print(")],
    "exit": [(r"( *)(playing = False|return)(;?)\n", r'\1print("Thanks")\3\n\1\2\3\n')],
    "random-order": [
        (r"(rng\.next_?[iI]nt)\(\$dealer_hands\)", r"\1($dealer_hands - 1)"),
        (r"( *)(?:int )?dealer = (rng\.\w+).*?(;?)\n", r"\1\2(13)\3\n\g<0>"),
    ],
    "wording": [
        (r"\$lose \+", "$lose_shouted +"),
        (r"\$tie \+", '$tie + "!" +'),
        (r"\$dealer,", "$dealer_misspelt,"),
        (r"\$wins,", "$wins_misspelt,"),
    ],
    "spacing": [(r'\$bust \+ "\\n"', "$bust"), (r'\$prompt \+ " "', "$prompt")],
}


def random_settings(seed):
    chance = random.Random(seed)
    target = chance.randint(15, 35)
    settings = {
        "seed": chance.choice([chance.randint(1, 999), chance.randint(-(2**63), 2**63 - 1)]),
        "target": target,
        "dealer_low": target - chance.randint(3, 7),
        "dealer_high": target + chance.randint(1, 7),
    }
    settings |= {f"text.{kind}": chance.choice(texts) for kind, texts in TEXTS.items()}
    if chance.random() < 0.3:
        settings |= {"cards.ACE": 11, "cards.JACK.name": "KNAVE"}
    return settings


def init_variant(folder, settings, *more):
    flags = [f"--set={key}={value}" for key, value in settings.items()]
    return twentyone("init", "variant", folder, *flags, *more)


def solution(language, settings, fault=None):
    template = (PROGRAMS / "variant" / f"{language}.in").read_text()
    if fault:
        template, count = re.subn(*fault, template)
        assert count == 1, fault
    numbers = USUAL | {key: settings[key] for key in USUAL if key in settings}
    texts = {
        kind: settings.get(f"text.{kind}", usual).replace("{target}", str(numbers["target"]))
        for kind, (usual, *_) in TEXTS.items()
    }
    texts["lose_shouted"] = texts["lose"].upper()
    for kind in ("dealer", "wins"):
        texts[f"{kind}_misspelt"] = re.sub(r"([a-z])([a-z])", r"\1\1\2", texts[kind], count=1)
    worths = [settings.get(f"cards.{name}", min(rank, 10)) for rank, name in enumerate(NAMES, 1)]
    return Template(template).substitute(
        numbers | {kind: json.dumps(text) for kind, text in texts.items()},
        dealer_hands=numbers["dealer_high"] - numbers["dealer_low"] + 1,
        names=", ".join(json.dumps(settings.get(f"cards.{name}.name", name)) for name in NAMES),
        worths=", ".join(map(str, worths)),
    )


def submit(folder, language, source):
    return write(folder, {ENTRIES[language]: source})
