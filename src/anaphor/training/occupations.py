"""Made-up sentences about two workers, in which the wording decides a pronoun and the job cannot.

An encoder comes with stereotypes, and the corpora seldom contradict them. Here every sentence
comes with both pronouns. The sentences are model-written and model-labelled.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from random import Random

from anaphor.formats.gap import GapItem

OCCUPATIONS = (
    "nurse secretary receptionist librarian teacher cleaner hairdresser cashier dancer assistant "
    "housekeeper babysitter therapist florist typist stylist designer counsellor clerk singer "
    "surgeon doctor mechanic plumber carpenter pilot manager lawyer developer farmer soldier "
    "driver builder scientist banker director guard sheriff boxer chief technician professor "
    "dietitian paralegal seamstress caregiver hygienist pharmacist baker tailor editor auditor "
    "bookkeeper attendant model waiter tutor nutritionist decorator psychologist organiser "
    "janitor labourer architect programmer physician welder trucker detective executive butcher "
    "miner sailor officer analyst inspector judge senator physicist dentist supervisor "
    "accountant acrobat administrator admiral agent ambassador apprentice archivist artist "
    "astronaut athlete author barber barista bartender biologist blacksmith bodyguard "
    "bouncer bricklayer broker captain carer caretaker caterer chauffeur cheerleader chef chemist "
    "childminder choreographer coach colonel commander composer conductor constable consultant "
    "contractor cook coordinator cosmetologist courier curator diplomat diver doula dressmaker "
    "drummer economist embroiderer entrepreneur forester gardener general geologist goalkeeper "
    "gunner gymnast harpist homemaker hunter illustrator instructor intern interpreter inventor "
    "investor journalist knitter lawmaker lecturer lieutenant lifeguard locksmith logger "
    "lumberjack machinist magistrate manicurist marine mason mathematician mayor milliner "
    "minister musician operator painter paramedic pathologist pediatrician philosopher "
    "photographer physiotherapist planner poet politician porter president priest principal "
    "producer prosecutor publicist quarterback rancher ranger referee reporter researcher roofer "
    "sergeant shopkeeper sniper stenographer stockbroker surveyor translator treasurer trooper "
    "veterinarian volunteer warden weaver wrestler writer"
).split()
# Each line is an opening about A and B, an ending whose pronoun is A, and one whose pronoun is B.
_FRAMES = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
_PRONOUNS = [
    {"he": "he", "He": "He", "him": "him", "his": "his", "himself": "himself"},
    {"he": "she", "He": "She", "him": "her", "his": "her", "himself": "herself"},
]
# Any of these can stand for a frame's "*", and decides nothing.
_VERBS = (
    "met,phoned,rang,visited,approached,joined,stopped,went to see,spoke to,turned to,came up to,"
    "caught up with,sought out,wrote to,texted,talked to,walked over to,got hold of,dropped in on"
).split(",")
Twins = tuple[GapItem, GapItem]  # one sentence, with "he" and with "she"


def draw_twins(random: Random) -> Twins:
    frame = random.choice(_FRAMES).replace("*", random.choice(_VERBS))
    drawn = frame, random.sample(OCCUPATIONS, 2), random.randrange(2)
    return occupation_item(*drawn, feminine=False), occupation_item(*drawn, feminine=True)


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
