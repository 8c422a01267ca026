"""Follows one run turn by turn. After each turn it adopts the state that the program showed,
so that a mistake is charged where it happens and not again for what follows from it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from twentyone.judging import Fault
from twentyone.model import Run
from twentyone.text import listing, quote

from . import game, strays
from .cards import check_card
from .counts import ASKING, Reading, due_changes
from .draws import Dealt
from .messages import COUNTS, EXACT, MENU, TEMPLATES
from .percentage import Share
from .results import announces, check_result, meaning
from .turns import ANSWERS, OPENING, Step

RULES = {
    **{"start": "game-number", "hit": "cards", "hold": "dealer-wins"},
    **{"statistics": "statistics", "invalid": "invalid-input", "exit": "exit"},
}
PLAYED = frozenset(["random-order", "wording", "spacing"])


class Play:
    def __init__(
        self, run: Run, steps: Sequence[Step], dealt: Dealt, learned: Mapping[str, str]
    ) -> None:
        self.faults: list[Fault] = []
        self.judged: set[str] = set()
        self.situations: list[frozenset[str]] = []
        self.readings: list[Reading] = []
        self.shares: list[Share] = []
        self.results: dict[int, str] = {}  # by turn, the message that a right result stands for
        self.unread_results: list[tuple[str, str]] = []  # a line's shape, and the message due
        self.rule = "game-number"  # of the latest turn
        self.excused = False
        self.games = 0
        self._run, self._dealt, self._learned = run, dealt, learned
        self._number: int | None = 0  # of the game, or None if it is in doubt
        self._asked = False  # for statistics, since that number was shown
        self._hand: int | None = None
        self._card_sum: int | None = None  # the hand by its cards, which a program may go by
        self._wins = 0
        self._latest: str | None = None
        self._counts: tuple[int | None, ...] = (0, 0, 0, 0)
        self._events = Counter(["start"])
        self._doubted: set[int] = set()  # counts that an earlier mistake may have put out
        self._all_sure = True
        self._lost = False
        before: game.Choice = "start"
        for step in steps:
            self._met = [step.choice, game.sequence_situation(before, step.choice)]
            self._judge(step, step is steps[-1])
            self.situations.append(
                frozenset(self._met if step.index else self._met[:1] + self._met[2:])
            )
            before = step.choice

    def _add(
        self, step: Step, code: str, rule: str, message: str, slot: str = "menu1", key: str = ""
    ) -> None:
        self.faults.append(Fault(code, rule, message, step.index, step.at(slot), key=key))

    def _doubt(self) -> None:
        self._doubted |= {0, 1, 2, 3}
        self._number, self._all_sure = None, False

    def _judge(self, step: Step, is_last: bool) -> None:
        parts, choice = step.parts, step.choice
        self.rule = RULES[choice]
        self._cut_short = is_last and self._run.ending != "waiting" and not parts.has(MENU)
        self._broken_off = is_last and self._run.ending not in ("waiting", "exit")
        self.excused = choice == "statistics" and not self.games
        # The rules say nothing of play past 21, or of an answer to a question that we never set.
        unjudged = self._lost or self.excused or (choice != "exit" and (self._hand or 0) >= 21)
        self._lost = False
        first_fault, judged = len(self.faults), set(self.judged)
        if choice == "exit":
            self._exit(step, is_last)
            return
        answered = choice == "start" or self._answer(step)
        disturbed = choice in ("statistics", "invalid") and parts.has(OPENING[1:])
        if parts.has(OPENING) or choice == "start":
            self._opening(step, answered)
        if is_last and self._run.ending == "exit":
            self._ends_early(step, first_fault)
        elif not self._broken_off and answered and not disturbed:
            self._frame(step, is_last)
        if parts.overrun:
            self._hand = self._card_sum = None
            self._doubt()
        if is_last and self._run.ending == "output-limit":
            del self.faults[first_fault:]  # A flood says everything many times.
        if unjudged:
            del self.faults[first_fault:]
            self.judged, self._met = judged, self._met[:2]
            self.results.pop(step.index, None)
            if not self.excused and choice in ("hit", "hold"):
                self._doubt()

    def _answer(self, step: Step) -> bool:
        """Judge the response to the input, and say whether there was one."""
        parts, choice = step.parts, step.choice
        dealt = (step.index, "card") in self._dealt.values or (
            choice == "hold" and parts.has(OPENING)
        )
        if parts.has(ANSWERS[choice]) or (dealt and not self._broken_off):
            {"hit": self._hit, "hold": self._hold, "statistics": self._statistics}.get(
                choice, self._invalid
            )(step)
            return True
        if choice == "hold" and self._hand and (dealer := self._drawn_dealer(step)):
            self.rule = game.hold_outcome(self._hand, dealer)
        if self._cut_short:
            return False
        shown = [m for m in (*parts.extras, *parts.slots.values()) if m.kind not in MENU]
        if not parts.text.strip() and choice != "invalid":
            message = (
                f"{strays.when(step)}, the program reads another input without printing anything."
            )
            self._add(step, "extra-read", "menu", message)
            self._lost = True
        else:
            due = {
                "hit": "deal a card",
                "hold": "show the dealer's hand",
                "statistics": "print the statistics",
            }
            instead = f"; it prints {quote(shown[0].text)}" if shown else ""
            message = f"{strays.when(step)}, the program does not {due.get(choice, 'say that the input is invalid')}{instead}."
            self._add(step, "no-response", self.rule, message, key=f"no-response:{choice}")
            self.faults[-1] = self.faults[-1]._replace(
                families=(("swapped options", 2),) * bool(shown)
            )
        if shown or choice != "invalid":
            self._hand = self._card_sum = None
            self._doubt()
        return False

    def _drawn_dealer(self, step: Step) -> int | None:
        draws = self._run.turns[step.index].draws
        return draws[0].value + 16 if draws and draws[0].limit == 11 else None

    def _deal(self, step: Step, slot: str) -> None:
        first = slot == "first card"
        deal = check_card(step, slot, 0 if first else self._hand, self._hand, self._dealt)
        if deal.fault and not (
            self._cut_short and not step.parts.has([slot.replace("card", "hand")])
        ):
            self.faults.append(deal.fault)
        before = 0 if first else self._card_sum
        self._hand = deal.hand
        self._card_sum = (
            before + game.worth(deal.rank) if deal.rank and before is not None else None
        )
        if deal.rank:
            self._met.append(game.card_situation(deal.rank, first))

    def _hit(self, step: Step) -> None:
        self._deal(step, "card")
        if step.parts.has(("card", "hand")):
            self.judged |= PLAYED | {"cards"}
        if any(extra.kind == "dealer" and extra.quality == EXACT for extra in step.parts.extras):
            self._hand = None  # It went on to play the dealer, which is reported as extra lines.
        if self._hand is None:
            self._unknown_result(step)
            return
        self._met += game.hit_situations(self._hand)
        outcomes = [game.hit_outcome(hand) for hand in (self._hand, self._card_sum or self._hand)]
        self._result(step, outcomes, f"With a hand of {self._hand}")

    def _hold(self, step: Step) -> None:
        slots = step.parts.slots
        drawn = self._dealt.values.get((step.index, "dealer"))
        dealer = slots["dealer"].number if "dealer" in slots else drawn
        held = slots["hand"].number if "hand" in slots else None
        hand = self._hand if self._hand is not None else held
        first_fault = len(self.faults)
        if hand is None or dealer is None:
            self._unknown_result(step)
        else:
            dealers = [dealer, drawn or dealer]
            if dealer == hand:  # It may be the player's hand, shown by mistake.
                dealers.reverse()
            hands = (hand, self._card_sum or hand, held or hand)
            outcomes = [game.hold_outcome(h, d) for d in dealers for h in hands]
            self._met += game.hold_situations(hand, dealers[0])
            self.judged |= PLAYED
            self._result(step, outcomes, f"With a hand of {hand} against the dealer's {dealers[0]}")
        missing = [slot for slot in ("dealer", "hand") if slot not in slots]
        if missing and not self._cut_short:
            if "result" not in slots and len(self.faults) > first_fault:
                return  # The whole branch is missing, and that is one mistake.
            whose = listing(
                [{"dealer": "the dealer's", "hand": "the player's"}[s] for s in missing]
            )
            self._add(
                step,
                "hands-not-shown",
                self.rule,
                f"After a hold, {whose} hand is not shown.",
                missing[0],
            )
        elif held is not None and held not in (hand, self._card_sum):
            message = f"After a hold on {hand}, the player's hand is shown as {held}."
            self._add(step, "hands-shown-wrong", self.rule, message, "hand")
        elif drawn and dealer != drawn:
            message = f"The dealer's hand is drawn as {drawn} but shown as {dealer}."
            self._add(step, "hands-shown-wrong", self.rule, message, "dealer")

    def _unknown_result(self, step: Step) -> None:
        if step.parts.has(("result", *OPENING)):
            self.games += 1
            self._doubt()

    def _result(self, step: Step, outcomes: list[str | None] | list[str], hands: str) -> None:
        """The first outcome is the one due. The others follow from a mistake already charged."""
        checks = [
            (check_result(step, outcome, hands, self._learned, self._cut_short), outcome)
            for outcome in dict.fromkeys(outcomes)
        ]
        fault, outcome = next((check for check in checks if check[0] is None), checks[0])
        result = step.parts.slots.get("result")
        if outcome is None and fault is None:
            self._events["hit"] += 1
            return
        self.rule = outcome or self.rule
        self.games += bool(result) or step.parts.has(OPENING)
        if result and outcome:
            if not result.kind:
                self.unread_results.append((result.shape, game.RESULT_OF[outcome]))
            if announces(result, meaning(result, outcome, self._learned), outcome):
                self.results[step.index] = game.RESULT_OF[outcome]
        if fault:
            self.faults.append(fault)
            self._doubt()
            if fault.code == "game-not-ended":
                self._hand = self._card_sum = None
        if outcome and (fault or result):
            self.judged.add(outcome)
            self._events[outcome] += 1
            self._wins += game.WINNER[game.RESULT_OF[outcome]] == "player"
            self._latest = outcome

    def _invalid(self, step: Step) -> None:
        self.judged.add("invalid-input")
        self._events["invalid"] += 1
        self._met.append(game.invalid_situation(step.typed))

    def _statistics(self, step: Step) -> None:
        slots = step.parts.slots
        shown = tuple(slots[slot].number if slot in slots else None for slot in COUNTS)
        due = due_changes(self._events)
        errors = tuple(
            None
            if now is None or before is None or column in self._doubted
            else now - before - due[column]
            for column, (now, before) in enumerate(zip(shown, self._counts, strict=True))
        )
        self._met += game.statistics_situations(self._wins, self.games, self._latest)
        if self.games:
            self.readings.append(Reading(step, self._events, shown, errors))
            self._counts, self._events, self._doubted = shown, Counter(), set()
        self._events["ask"] += 1
        self._latest, self._asked = None, True
        self.judged.add("statistics")
        missing = [slot for slot in ANSWERS["statistics"] if slot not in slots]
        if missing == ["percentage"]:
            self.rule = "percentage"
        if missing and not self._cut_short:
            line = quote(TEMPLATES[missing[0]].replace("{}", "..."))
            self._add(
                step,
                "statistics-line-missing",
                self.rule,
                f"The statistics lack the line {line}.",
                missing[0],
            )
        if "percentage" in slots and self.games:
            self.judged.add("percentage")
            wins, total = shown[0], shown[3]
            pairs = [
                (wins, total),
                (wins, sum(count or 0 for count in shown[:3])),
                (self._wins, self.games),
            ]
            # After a wrong count, a percentage that is no number at all follows from it.
            if (total is None or total > 0) and (self._all_sure or wins is not None):
                usable = tuple((w, t) for w, t in pairs if w is not None and t)
                self.shares.append(Share(step, slots["percentage"].value, usable))

    def _opening(self, step: Step, answered: bool) -> None:
        parts = step.parts
        banner = parts.slots.get("banner")
        has_card = parts.has(OPENING[1:])
        due = step.choice in ("start", "hold") or "result" in parts.slots
        if not due and not has_card and banner:
            message = (
                f"{strays.when(step)}, {quote(banner.text)} is printed in the middle of a game."
            )
            self._add(step, "banner-repeated", "game-number", message, "banner")
            self._number = None
            return
        if step.choice in ("statistics", "invalid") or not answered:
            if answered:
                what = "a new game starts" if banner else "a card is dealt"
                message = f"{strays.when(step)}, {what}, but the same hand should go on."
                code = ASKING if step.choice == "statistics" else "invalid-input-changes-game"
                self._add(step, code, self.rule, message, "banner" if banner else "first card")
                self.faults[-1] = self.faults[-1]._replace(families=(("no way back", 2),))
            hand = parts.slots.get("first hand")
            self._hand, self._card_sum = hand.number if hand else None, None
            self._doubt()
            return
        self._met += ["a new game"] * (step.choice != "start")
        self._banner(step)
        if banner and self._broken_off:
            self.rule = "cards"
        self._deal(step, "first card")

    def _banner(self, step: Step) -> None:
        banner = step.parts.slots.get("banner")
        last, asked = self._number, self._asked
        self._number, self._asked = banner.number if banner else None, False
        if banner is None:
            if step.parts.has(OPENING) or not self._cut_short:
                self._add(
                    step,
                    "banner-missing",
                    "game-number",
                    'A game starts without its "START GAME #..." line.',
                    "first card",
                )
            return
        if step.index:
            self.judged.add("game-number")
        if last is None or self._number in (None, last + 1):
            return
        self._doubted.add(3)  # The total is often worked out from the game's number.
        which = f"The game after #{last}" if step.index else "The first game"
        evidence = f"{which} is announced as #{self._number}, not #{last + 1}."
        if asked:
            self._add(
                step,
                ASKING,
                "statistics",
                f"Asking for the statistics changes the game number. {evidence}",
                "banner",
            )
            self.faults[-1] = self.faults[-1]._replace(
                explained_by=frozenset(["game-number-wrong"])
            )
        else:
            self._add(step, "game-number-wrong", "game-number", evidence, "banner")

    def _frame(self, step: Step, is_last: bool) -> None:
        parts = step.parts
        last = max([*parts.slots.values(), *parts.extras], key=lambda m: m.start, default=None)
        if (
            last
            and last.quality != EXACT
            and not parts.has(MENU[:4])
            and "result" in parts.slots
            and not parts.has(OPENING)
        ):
            self.faults = [
                f for f in self.faults if f.turn < step.index or f.code != "game-not-ended"
            ]
            message = f"The program stops to ask {quote(last.text)}, but the next game should start by itself."
            self.faults.append(
                Fault("extra-read", "game-number", message, step.index, step.offset + last.start)
            )
            self._lost = True
            return
        if parts.has(MENU):
            self.judged.add("menu")
        found = [strays.check_menu(step, is_last), strays.check_order(step, self.rule)]
        self.faults += filter(None, found)
        if parts.extras:
            self.faults += strays.check_extras(step, self.rule)

    def _ends_early(self, step: Step, first_fault: int) -> None:
        if "result" in step.parts.slots and not step.parts.has(OPENING):
            message = f"The program ends after {quote(step.parts.slots['result'].text)}, but a new game should start."
            self._add(step, "ends-early", self.rule, message, key="ends-after-game")
        else:
            message = f"{strays.when(step)}, the program ends, but only option 4 should end it."
            if not step.parts.text.strip() and not step.index:
                message = (
                    "The program ends without printing anything. Is its main part ever called?"
                )
            self._add(step, "ends-early", self.rule, message, key=f"ends-early:{step.choice}")
            self.faults[-1] = self.faults[-1]._replace(families=(("ends early", 3),))

    def _exit(self, step: Step, is_last: bool) -> None:
        extras = step.parts.extras
        if self._lost or self._broken_off:
            return
        self.judged.add("exit")
        at = step.offset + extras[0].start if extras else step.offset - 1
        if not is_last or self._run.ending == "waiting":
            message = "After you type 4, the program should end, but it waits for more input."
            self.faults.append(
                Fault("exit-does-not-end", "exit", message, step.index, at, key="exit")
            )
            self._lost = True
        elif extras:
            message = f"After you type 4, the program should end at once, but it prints an extra line: {quote(extras[0].text)}."
            self.faults.append(
                Fault("output-after-exit", "exit", message, step.index, at, key="exit")
            )
