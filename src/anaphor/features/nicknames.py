"""Familiar forms of common English given names."""

_NICKNAMES = """
abigail: abby
albert: bert bertie
alexander: alec alex
alfred: alf alfie
andrew: andy
ann: annie
anne: annie nan
anthony: tony
archibald: archie
benjamin: ben benjy benny
catherine: cathy kate katie kitty
charles: charley charlie
charlotte: lottie
christopher: chris kit
daniel: dan danny
david: dave davy
deborah: debbie
dorothea: dodo dolly
dorothy: dolly dot
edward: ed eddie ned ted teddy
eleanor: nell nellie nelly
elizabeth: bess bessie bessy beth betsy betty eliza liz lizzie lizzy
ellen: nell nellie nelly
frances: fanny fran
frederick: fred freddie freddy
harriet: hattie hatty
henry: hal harry
huckleberry: huck
isabella: bella
jacob: jake
james: jamie jem jim jimmy
jennifer: jen jenny
john: jack johnny
joseph: joe joey
josephine: jo josie
katherine: kate kathy katie kitty
laurence: larry laurie
lawrence: larry laurie
leopold: leo poldy
margaret: madge maggie meg peggy
martha: patty
mary: molly polly
matthew: matt
michael: mick mike
nicholas: nick
patrick: paddy pat
peter: pete
philip: phil pip
rebecca: becky
richard: dick rick
robert: bob bobby rob
ronald: ron
rosamond: rosy
samuel: sam sammy
sarah: sally
sidney: sid
stephen: steve
susan: sue susie susy
theodore: ted teddy
thomas: tom tommy
timothy: tim
william: bill billy will willie
"""

FULL_NAMES: dict[str, list[str]] = {}
for _line in _NICKNAMES.strip().splitlines():
    _name, _, _short = _line.partition(": ")
    for _nickname in _short.split():
        FULL_NAMES.setdefault(_nickname, []).append(_name)
