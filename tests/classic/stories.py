"""A small made-up corpus, in which names, pronouns and descriptions refer back."""

import json
from random import Random

_WOMEN = ["Anna", "Maria", "Susan", "Helen", "Laura"]
_MEN = ["Peter", "David", "Thomas", "Robert", "James"]
_THINGS = ["boat", "car", "lamp", "piano", "house", "book", "table", "camera"]
# A mention is a letter for its entity, a colon, and its words joined by underscores.
_SENTENCES = [
    "w:She sold t:the_{thing} .",
    "m:He repaired t:it .",
    "w:{woman} thanked m:him .",
    "m:{man} called w:her .",
    "t:The_{thing} was old .",
    "m:He wanted x:a_{other} .",
]


def story(name, seed, genre=None):
    random = Random(seed)
    thing, other = random.sample(_THINGS, 2)
    cast = {"woman": random.choice(_WOMEN), "man": random.choice(_MEN)}
    lines = ["w:{woman} gave m:{man} t:a_{thing} .", *random.sample(_SENTENCES, len(_SENTENCES))]
    sentences, chains, length = [], {}, 0
    for line in lines:
        sentences.append([])
        for part in line.format(**cast, thing=thing, other=other).split():
            entity, _, phrase = part.rpartition(":")
            words = phrase.split("_")
            if entity:
                chains.setdefault(entity, []).append([length, length + len(words) - 1])
            sentences[-1] += words
            length += len(words)
    clusters = list(chains.values())
    return {"doc_key": name, "genre": genre, "sentences": sentences, "clusters": clusters}


def stories(count, first=0):
    genres = ("fable", "yarn")
    return [story(f"story{at}", at, genres[at % 2]) for at in range(first, first + count)]


def write(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return path
