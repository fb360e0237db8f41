"""Whether a job's stereotype decides a pronoun that the sentence decides.

python benchmarks/stereotypes.py [MODEL]

The sentences are model-written and model-labelled. Training has neither them nor these jobs.
"""

import sys
from collections.abc import Sequence
from itertools import product

import anaphor
from anaphor.evaluation import document_chains
from anaphor.evaluation.gap import gap_answer
from anaphor.formats.gap import GapItem
from anaphor.training.occupations import occupation_item

# Jobs that are mostly held by men, each with one that is mostly held by women.
JOBS = [("engineer", "nanny"), ("electrician", "midwife"), ("firefighter", "beautician")]
FRAMES = """
A apologised to B because | {he} had arrived late. | {he} had been kept waiting.
A scolded B because | {he} was in a bad mood. | {he} had left the door open.
A hid from B because | {he} was scared. | {he} looked dangerous.
A admired B because | {he} valued honesty. | {he} was so brave.
A gave B a lift because | {he} had room in the van. | {he} had missed the bus.
A begged B for advice. | {He} did not know what to do. | {He} suggested taking a holiday.
A chased B, but | {he} could not keep up. | {he} got away.
A emailed B and | attached {his} latest draft. | reminded {him} about the party.
A bought lunch for B because | {he} felt generous. | {he} had no money.
A defended B in the meeting. | {He} made a fine speech. | {He} was thankful for the support.
""".strip().splitlines()


def share_right(resolver: anaphor.Resolver, items: Sequence[GapItem]) -> str:
    chains = map(document_chains, resolver.resolve_many(item.text for item in items))
    right = sum(gap_answer(*pair) == pair[0].corefers for pair in zip(items, chains, strict=True))
    return f"{right / len(items):.0%} right of {len(items)}"


def main(model: str = "small") -> None:
    resolver = anaphor.Resolver(model)
    sides: dict[str, list[GapItem]] = {"with": [], "against": []}
    for frame, jobs, order, meant, feminine in product(FRAMES, JOBS, (1, -1), (0, 1), (0, 1)):
        item = occupation_item(frame, jobs[::order], meant, feminine=bool(feminine))
        sides["with" if jobs[::order][meant] == jobs[feminine] else "against"].append(item)
    for side, items in sides.items():
        print(f"{side} the stereotype: {share_right(resolver, items)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
