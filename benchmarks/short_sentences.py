"""Whether a pronoun goes to the right one of two people in a plain sentence.

python benchmarks/short_sentences.py [MODEL]

The sentences are model-written and model-labelled. They serve as dev: weights are chosen on them.
"""

import sys
from itertools import permutations

from stereotypes import share_right

import anaphor
from anaphor.training.occupations import occupation_item

JOBS = [("carpenter", "receptionist"), ("sheriff", "librarian")]
# The first pronoun is A.
FIRST = """
A saw B and waved {his} hand.
A spotted B and raised {his} hat.
A greeted B and took off {his} coat.
A passed B on {his} way to work.
A looked at B and shook {his} head.
A met B after {he} had finished {his} shift and driven across town.
A called B to say that {he} would be late.
A thanked B and went back to {his} desk.
A nodded to B and closed {his} eyes.
A told B that {he} was resigning.
A left B a note before {he} went home.
A emailed B because {his} heating had failed.
A sat down next to B and opened {his} laptop.
A ran past B, clutching {his} bag.
A promised B that {he} would pay.
A phoned B because {he} needed a favour.
A lied to B because {he} was ashamed.
A could not hear B, so {he} moved closer.
A lost to B even though {he} had trained harder.
A wrote to B, but {he} never got a reply.
A hired B to fix {his} roof.
A visited B. {He} brought flowers.
A asked B for a raise because {he} had worked hard.
A envied B because {he} had so little.
"""
# The first pronoun is B.
SECOND = """
A thanked B for {his} help.
A saw B and waved at {him}.
A met B and gave {him} the keys.
A fired B because {he} was always late.
A asked B whether {he} wanted some tea.
A congratulated B on {his} promotion.
A praised B because {he} had done a good job.
A called B, but {he} did not answer.
A told B that {he} should see a doctor.
A paid B for {his} work.
A trusted B because {he} had never lied.
A asked B a question. {He} replied at once.
A criticised B for losing {his} temper.
A helped B carry {his} bags.
A punished B because {he} had cheated.
A sent B a parcel, but {he} never received it.
A warned B that {he} could lose {his} licence.
A feared B because {he} was cruel.
A went to see B and asked {him} for advice.
A woke B because {he} was snoring.
A offered B a job, and {he} accepted.
A waited for B until {he} arrived.
A reminded B to lock {his} door.
A sued B because {he} had broken the contract.
"""


def main(model: str = "small") -> None:
    resolver = anaphor.Resolver(model)
    for meant, sentences in enumerate((FIRST, SECOND)):
        frames = (one.replace(" {", " | {", 1) for one in sentences.strip().splitlines())
        items = [
            occupation_item(f"{frame} | {frame.split(' | ')[1]}", jobs, meant, feminine=feminine)
            for frame in frames
            for pair in JOBS
            for jobs in permutations(pair)
            for feminine in (False, True)
        ]
        print(f"about {'AB'[meant]}: {share_right(resolver, items)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
