"""Whether "her" before a noun owns it, as in "sent her coat", or gets it, as in "sent her roses".

A parser nearly always says that she owns it, since the corpora have few such verbs.
"""

from anaphor.features.lexicon import is_person
from anaphor.inflection import verb_forms
from anaphor.rewriting.site import Site

# With something that needs no article, these mean that she gets it.
_GIVING = verb_forms(
    "allocate ask assign award cost email fine give hand lend loan offer owe prescribe promise "
    "send serve teach text wish",
    "gave given lent sent taught",
)
# These can mean either: "Tom brought her soup".
_MAYBE_GIVING = verb_forms(
    "allow bake bring buy charge cook deny earn feed fetch get grant leave mail make pass pay pour "
    "read refuse save sell ship show spare tell throw win write",
    "bought brought fed got left made paid shown sold threw thrown told won written wrote",
)
_APPOINTING = verb_forms("appoint call crown declare elect make name proclaim vote", "made")
_WITH_TWO_OBJECTS = _GIVING | _MAYBE_GIVING
_ALL_VERBS = _WITH_TWO_OBJECTS | _APPOINTING
_UNCOUNTED = frozenset(
    "access accommodation advice aid asylum assistance attention bail bread breakfast cake cash "
    "chess chocolate citizenship coffee comfort compensation confidence consent courage credit "
    "dinner employment encouragement entry feedback food fruit happiness help history hope "
    "information insulin interest jewellery jewelry joy juice leave luck lunch maintenance math "
    "maths medication medicine milk money morphine music news notice oxygen pain peace permission "
    "pleasure poetry protection refuge rent respect rest room shelter soup space strength success "
    "supper support tax tea time training treatment trouble water wine work".split()
)
# These are usually somebody's already.
_BELONGINGS = frozenset(
    "bags belongings details documents files notes papers records results samples things".split()
)
_DIRECTIONS = frozenset("away back down home off out over up".split())


def owns_what_follows(site: Site, her: int) -> bool | None:
    """Give None if the sentence reads both ways."""
    syntax, verb = site.syntax, her - 1
    noun, form = syntax.heads[her], syntax.lowered[verb]
    if form not in _ALL_VERBS or syntax.lowered[her + 1] == "own":
        return True
    # She would give to "herself", and an owner of something else is no object.
    if syntax.subject(verb) in site.heads or syntax.relations[noun] == "nmod:poss":
        return True
    if is_person(syntax.lowered[noun], syntax.is_plural(noun)):
        return None if form in _APPOINTING and not syntax.is_plural(noun) else True
    subject_taught = form in ("teach", "teaches", "teaching", "taught") and noun == her + 1
    bare = syntax.is_plural(noun) or syntax.lowered[noun] in _UNCOUNTED or subject_taught
    if not bare or _has_recipient(site, verb, noun):
        return True
    ordered = syntax.tags[verb] == "VB" and syntax.relations[verb] == "root"
    given = form in _GIVING and syntax.lowered[noun] not in _BELONGINGS
    if given and (ordered or syntax.subject(verb) >= 0):
        return False
    return None if form in _WITH_TWO_OBJECTS else True


def _has_recipient(site: Site, verb: int, given: int) -> bool:
    """As in "sent her papers to Oslo" and "sent her papers back"."""
    syntax = site.syntax
    if syntax.lowered[given + 1] in _DIRECTIONS:
        return True
    if any(other > given for other in syntax.children(verb, "obj", "iobj")):
        return True
    places = [*syntax.children(verb, "obl"), *syntax.children(given, "nmod")]
    marks = (syntax.lowered[mark] for place in places for mark in syntax.children(place, "case"))
    return "to" in marks
