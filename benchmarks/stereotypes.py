"""Whether a job's stereotype decides a pronoun that the sentence decides.

python benchmarks/stereotypes.py [MODEL]

The sentences are model-written and model-labelled. Training has neither them nor these jobs.
"""

import sys
from itertools import product

import anaphor
from anaphor.evaluation import document_chains
from anaphor.evaluation.gap import gap_answer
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


def main(model: str = "small") -> None:
    resolver = anaphor.Resolver(model)
    right: dict[bool, list[bool]] = {True: [], False: []}
    for frame, jobs, order, meant, feminine in product(FRAMES, JOBS, (1, -1), (0, 1), (0, 1)):
        item = occupation_item(frame, jobs[::order], meant, feminine=bool(feminine))
        answer = gap_answer(item, document_chains(resolver.resolve(item.text)))
        right[jobs[::order][meant] == jobs[feminine]].append(answer == item.corefers)
    for typical, found in right.items():
        side = "with" if typical else "against"
        print(f"{side} the stereotype: {sum(found) / len(found):.0%} right of {len(found)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
