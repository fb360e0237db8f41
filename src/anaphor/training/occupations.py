"""Made-up sentences about two workers, in which the wording decides a pronoun and the job cannot.

An encoder comes with stereotypes, and the corpora seldom contradict them. Here any job meets any
pronoun equally often. The sentences are model-written and model-labelled.
"""

import re
from collections.abc import Sequence
from random import Random

from anaphor.formats.gap import GapItem

OCCUPATIONS = (
    "nurse secretary receptionist librarian teacher cleaner hairdresser cashier dancer assistant "
    "housekeeper babysitter therapist florist typist stylist designer counsellor clerk singer "
    "surgeon doctor mechanic plumber carpenter pilot manager lawyer developer farmer soldier "
    "driver builder scientist banker director guard sheriff boxer chief technician professor"
).split()
# An opening about A and B, an ending whose pronoun is A, and one whose pronoun is B.
_FRAMES = """
A paid B because | {he} owed a lot of money. | {he} had done the work well.
A thanked B because | {he} was grateful for the help. | {he} had been so helpful.
A fired B because | {he} was unhappy with the work. | {he} kept missing deadlines.
A phoned B and | asked whether {he} could borrow a ladder. | asked {him} to come early.
A warned B that | {he} was going to call the police. | {he} would be in trouble for lying.
A envied B because | {he} had never won anything. | {he} had won the prize.
A hired B because | {he} needed another pair of hands. | {he} had excellent references.
A helped B because | {he} wanted to be kind. | {he} was clearly struggling.
A praised B for | as long as {he} could think of compliments. | {his} careful work.
A visited B and | brought flowers from {his} own garden. | gave {him} a present.
A lent B some money because | {he} had plenty to spare. | {he} could not pay the rent.
A shouted at B because | {he} was furious. | {he} had broken the window.
A forgave B because | {he} did not like to bear a grudge. | {he} had said sorry.
A asked B a question because | {he} was confused. | {he} was sure to know the answer.
A beat B at chess because | {he} had practised more. | {he} made a silly mistake.
A lost the race to B because | {he} tripped near the end. | {he} was much faster.
A wrote to B to say that | {he} would be away next week. | {his} application had been accepted.
A sued B after | {he} was injured in the crash. | {he} refused to pay for the damage.
A comforted B, | doing {his} best to sound cheerful. | who was crying into {his} sleeve.
A interviewed B. | {He} had prepared twenty questions. | {He} answered every question well.
A sold a car to B. | {He} was glad to be rid of it. | {He} paid for it in cash.
A taught B to swim. | {He} was a patient instructor. | {He} was a quick learner.
A waited for B. | {He} grew more and more impatient. | {He} finally turned up at noon.
A rescued B from the river. | {He} was given a medal for it. | {He} had nearly drowned.
A invited B to dinner. | {He} cooked all afternoon. | {He} accepted at once.
A spoke to B | before {he} went home. | and told {him} the news.
A met B and | introduced {himself}. | shook {his} hand.
A trusted B because | {he} saw the good in everyone. | {he} had never told a lie.
A avoided B because | {he} was afraid of an argument. | {he} was always rude.
A borrowed a pen from B because | {he} had left {his} own at home. | {he} had two.
A congratulated B, | although {he} was secretly jealous. | since {he} had just been promoted.
A complained about B because | {he} could not sleep. | {he} played loud music all night.
""".strip().splitlines()
_PRONOUNS = [
    {"he": "he", "He": "He", "him": "him", "his": "his", "himself": "himself"},
    {"he": "she", "He": "She", "him": "her", "his": "her", "himself": "herself"},
]


def draw_item(random: Random) -> GapItem:
    frame, jobs = random.choice(_FRAMES), random.sample(OCCUPATIONS, 2)
    return occupation_item(frame, jobs, random.randrange(2), feminine=random.random() < 0.5)


def occupation_item(frame: str, jobs: Sequence[str], meant: int, *, feminine: bool) -> GapItem:
    """`meant` is 0 for the frame's ending about A, and 1 for that about B."""
    opening, *endings = frame.split(" | ")
    between, after = re.split(r"\bB\b", opening.removeprefix("A"))
    first, second = f"The {jobs[0]}", f"the {jobs[1]}"
    pronouns = _PRONOUNS[feminine]
    lead, slot, _ = re.split("[{}]", endings[meant], maxsplit=2)
    opening = f"{first}{between}{second}{after} "
    start, pronoun = len(first + between), len(opening + lead)
    return GapItem(
        "",
        opening + endings[meant].format(**pronouns),
        (pronoun, pronoun + len(pronouns[slot])),
        ((0, len(first)), (start, start + len(second))),
        (meant == 0, meant == 1),
    )
