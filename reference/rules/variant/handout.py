"""What the instructor has to change in the usual handout."""

from ..edition import Edition


def handout_changes(edition: Edition, usual: Edition) -> str:
    changes = []
    if edition.target != usual.target:
        changes.append(
            f"The target is {edition.target}, not {usual.target}. Change it throughout "
            '"Rules of the Road", and where "Structure" describes options 1 and 2.'
        )
    if (hands := edition.dealer_hands) != usual.dealer_hands:
        changes.append(
            f"The dealer's hand is from {hands[0]} to {hands[-1]}, not {usual.dealer_low} to "
            f'{usual.dealer_high}. Change it where "Structure" describes option 2, and make the '
            f'example in "Random Numbers" `rng.nextInt({len(hands)}) + {hands[0]}`, '
            f"in range [{hands[0]},{hands[-1]}]."
        )
    if len(edition.names) != len(usual.names):
        changes.append(
            f"A card is a number from 1 to {len(edition.names)}, not {len(usual.names)}. Change it "
            f'in "Structure", and use `rng.nextInt({len(edition.names)}) + 1` in "Random Numbers".'
        )
    changes += [
        f"In and below the table of cards, {rank} is named {name} and worth {edition.worths[rank]}."
        for rank, name in edition.names.items()
        if (name, edition.worths[rank]) != (usual.names.get(rank), usual.worths.get(rank))
    ]
    changes += [
        f"`{usual.line(kind)}` becomes `{edition.line(kind)}`"
        for kind in edition.texts
        if edition.texts[kind] != usual.texts[kind]
    ]
    if edition.seed != usual.seed:
        changes.append(
            "Hand out the P1Random in `starter/`, and put it in zyBooks too. Say that a copy "
            "from another term deals other cards."
        )
    changes.append("Replace the sample output with the one in `starter/`.")
    changes.append("Replace the tests in zyBooks with the inputs and outputs in `zybooks/`.")
    return "# What to change in the handout\n\n" + "".join(f"- {each}\n" for each in changes)
