"""Pairs what is asked for with what is offered, one to one."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

Offer = TypeVar("Offer", bound=Hashable)


def pair_up(fitting: Mapping[str, Sequence[Offer]]) -> dict[str, Offer]:
    """As many pairs as possible, by augmenting paths. Earlier offers are preferred."""
    holders: dict[Offer, str] = {}

    def place(wanted: str, tried: set[Offer]) -> bool:
        for offer in sorted(fitting[wanted], key=holders.__contains__):
            if offer not in tried:
                tried.add(offer)
                if offer not in holders or place(holders[offer], tried):
                    holders[offer] = wanted
                    return True
        return False

    for wanted in fitting:
        place(wanted, set())
    return {wanted: offer for offer, wanted in holders.items()}
