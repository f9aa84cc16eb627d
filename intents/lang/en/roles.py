"""The words that tell what part the others play in a free sentence."""

import re


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _phrases(listed: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(phrase.split()) for phrase in listed.split(","))


# Who
SPEAKER = _set("i i'm i'll i've i'd im me my myself mine")
SPEAKER_AS_SUBJECT = _set("i i'm i'll i'd im me")
SPEAKER_AS_OBJECT = _set("me myself")
WE = _set("we we'll we're let's lets us")
YOU = _set("you you're you'll you've your")
EVERYONE = _set("everyone everybody y'all")
THE_PARTY = _set("team party gang heroes us our")
NOBODY = _set("nobody no one noone none anyone anybody")
GROWN_UPS = _set("mum mom mummy mommy dad daddy grandma grandad grandpa nana")
FAMILY = GROWN_UPS | _set("mum's mummy's dad's daddy's granny gran dear darling sweetie sweetheart bud")
DOERS = SPEAKER | WE | EVERYONE | _set("he she he's she's he'll she'll he'd she'd")
TOGETHER = _set("all both whole each every lot")
BEFORE_A_NOUN = _set("a the my your his her our their")
THIRD_PERSON = _set("him her them it he she they he's she's his its their")
REFLEXIVES = _set("himself herself itself themselves")
OBJECT_PRONOUNS = _set("him her them")
BEFORE_A_SUBJECT = _set(
    """ok okay so and then now right alright all well oh ooh yes yeah no wait please actually next first
    it's it is my turn go time this can could will shall let let's lets have i i'd we want wanna would like
    think guess for the am i'm hey says said come on look mum mom mummy mommy dad daddy sorry but"""
)
IN_RETURN = frozenset(_phrases("him back, her back, it back, right back, straight back, hit me"))
LIKEWISE = _set("same too well also")
PASSIVE = "by"
NOT = _set("not")
REFUSALS = _set("not don't")
REPAIRS = _set("no nah mean meant actually sorry wait instead oops scratch")
IN_A_REPAIR = REPAIRS | _set("i that him it oh forget okay hang on make")
RULING_OUT = _set("not don't won't never instead rather leave forget ignore")
IN_RULING_OUT = RULING_OUT | _set("no i i'm do want wanna going gonna to of than mind about get go for")
AFTER_RULING_OUT = _set("alone and but no just")
EXCEPT = _set("except")
ON_THE_WAY = _set("past over round around under ignore ignores dodge dodges")
"""Before a foe who is not the target, if a blow at another follows."""
BIDDING = _set("tell tells ask asks want wants says say")

# Descriptions
POINTING = _set("that this those these")
DETERMINERS = POINTING | {"the"}
LOOSE_DETERMINERS = _set("a an their our")
"""These begin a description only where somebody is expected: "I swipe at a birdie"."""
AIMING = _set(
    """at hit hits attack attacks shoot shoots hug hugs zap zaps whack whacks bash bop bonk fight blast smash
    smack stab punch kick chop slash bite peck thump wallop charge cuddle poke sting stings bites"""
)
WHOEVER = _set("whoever whoever's whichever whichever's")
VAGUE = WHOEVER | _set("thing thingy things animal")
SOMEBODY = _set(
    """one ones guy guys dude fellow fella chap man lady monster monsters baddie baddies baddy enemy enemies
    creature creatures beast foe meanie critter critters"""
)
ALL_THE_FOES = _set("monsters baddies enemies")
SOMEBODY_BY_RANK = _set("boss leader chief")
NOT_DESCRIBING = _set(
    """nasty mean bad evil scary ugly stinky smelly silly naughty stupid dumb horrible rotten old poor very
    really super great mighty brave yucky pesky darn blasted cheeky number most bloody awful poopy daft
    normal ordinary regular plain only next and nearly almost already remaining"""
)
NEVER_DESCRIBING = _set(
    """the a an that this and or of to at on in with is was are i he she it we you they him her them my his
    should be will can would could for from by but so as if not has have had heroes"""
)
AFTER_A_NOUN = NEVER_DESCRIBING | _set("again please now then up down back hard really because who")
PLACE_OPENERS = _set("at in on from near by next behind over up")
OWNING = _set("with holding wearing")
WHO = _set("who who's")
RELATIVES = WHO | _set("that which that's what")
BEFORE_ONE_RULED_OUT = RELATIVES | _set("but not isn't is aren't a an the")
IDLE_AFTERWORDS = _set("yet already before earlier the most")
AFTER_A_DESCRIPTION = _set("and then so because i i'll i'm please again now instead")
PLACES = _set("back front middle left right end top centre center rear side air behind far near")
WITHIN_A_PLACE = _set("the a very far all his her its of to there is way right really big")
STATES = _set(
    """hurt wounded injured damaged weak weakest nearly almost dead left flying asleep sleeping stuck stunned
    out beaten closest nearest furthest farthest biggest smallest"""
)
HURT = _set("hurt wounded injured hurted damaged poorly dying bleeding")
OTHER = _set("other different another")
SAME = _set("same")
NEAREST = _set("nearest closest nearer closer front")
STRUCK = _set("hit hurt got attacked bit bashed poked stung pinched scratched hitted whacked shot bonked")
DONE_TO = _set("did touched hitting attacking fighting missed picked chose chopped zapped")
STRIKERS = _set("<hero> i we you he she everyone everybody everyone's everybody's we've i've mummy daddy")
DESCRIBING_PHRASES = {
    tuple(phrase.split()): word
    for word, phrases in {
        "boss": "in charge,that's in charge,who's in charge,who is in charge",
        "weak": "that only needs one more,that needs one more,who only needs one more,who needs one more",
        "@attacker": "did that,who did that,that did that,did this,who did this",
        "": "left,that's still there,over there,right there",
    }.items()
    for phrase in phrases.split(",")
}
HEALTH = _set("health heart hearts life lives points hp")
AMOUNTS_OF_HEALTH = {
    **dict.fromkeys(_set("most"), "strong"),
    **dict.fromkeys(_set("least fewest lowest one hardly low"), "weak"),
    **dict.fromkeys(_set("all full"), "healthy"),
    **dict.fromkeys(_set("lost missing less"), "hurt"),
}
JUST = _set("just keeps has already still been got most keep kept was get only")
UNHURT = _set("isn't not hasn't wasn't aren't didn't haven't nobody nobody's")
OBJECT_OPENERS = _set("at hit attack shoot stab punch kick strike bash whack get fight hug towards toward")
GEAR_AND_BODY = _set(
    """sword bow arrow arrows axe club hammer dagger daggers spear staff wand shield claws stick sling blade
    mace gun pistol rifle crossbow knife rapier weapon head face nose eye eyes leg legs arm arms back side
    chest tummy belly bum butt bottom foot feet toe toes knee knees neck throat tail ear ears shin ribs
    attack shot swing same first second other next air web webs hat crown helmet spoon straw mask cloak apron
    shell horn beak tusks mane carrot hood honey magic wings"""
)

# Things and numbers
WORDS_FOR_ITEMS = {
    "speed": _set("fast faster quick quicker speedy zoomy zoom"),
    "healing": _set("heal heals health better hearts red medicine"),
    "power": _set("strong stronger powerful muscles"),
}
POTION = "potion"
WORDS_FOR_A_POTION = _set("medicine drink bottle juice glug")
PARTING_WITH = _set("sell sells selling buy buys buying lose loses break breaks")
ROLLED = _set("rolled rolls roll got gets")
READING_A_DIE = (("it's", "a"), ("it's", "an"), ("that's", "a"), ("that's", "an"))
ROLLED_WITH = (("with", "a"), ("with", "an"))
SOME = {"couple": 2, "pair": 2, "few": 3, "some": 3}
COUNTED = _set("times time more heart hearts damage point points hit health hp feet wounds")
AFTER_A_ROLL = _set(
    """and plus a so in on all altogether total again this that it it's i yay yes please now
    that's dots spots pips no not look hooray oh too though actually sorry then is
    makes equals for which with"""
)
AFTER_A_COUNT = _set("more of o'clock minute second hour year bite biscuit sweet cookie day thing")
BEFORE_ONE_OF_TWO_DICE = _set("on this that other which")
NOT_THE_ROLL = _set("not nearly almost need needed wanted")
BEFORE_AN_AGE = _set("i'm he's she's you're at")
"""Or a time."""
DOUBLES = {"ones": 1, "snake": 1, "twos": 2, "threes": 3, "fours": 4, "fives": 5, "sixes": 6}
TOTALS = _set("is so makes equals make that's it's altogether")
NAMING = _set("called named name's")
NAME_ENDS = _set("like who who's and please the as to with that from instead now")

# The shape of a sentence
JOINERS = _set("and then")
BEFORE_A_TAIL = _set("and because cos cause so before")
THIS_GO = frozenset(("this", word) for word in ("go", "turn", "time", "round"))
LATER = (("after", "that"), ("afterwards",), ("next",), ("also",))
WH_WORDS = _set("what what's which who who's how how's why where where's when")
ASKING = _set("can could may shall should do does did is are am was will would has have")
AFTER_ASKING = _set("i we you he she it they <hero> <foe> <foes> <one> that this all somebody anyone")
BEFORE_A_TARGET = _set(
    "ok okay so right well oh ooh please now then i want pick choose it's my turn go number get"
)
OWN_SUBJECT = _set("so he she they it you who what how whose a an another")
FEELING = _set("love like liked hate hope wish feel bet reckon know saw")
NOT_YET_A_DEED = _set("want wanna would will can could should must think guess need have know just really am")
WISHES = (("i", "want", "to"), ("i", "wanna"))
UNAFRAID = frozenset(("not", word) for word in ("scared", "frightened", "afraid"))
SUBJECTS = _set("i we we're let's")
SUPPOSING = _set("if unless when whenever")
AS_BEFORE = _set("like same as")
DENIALS = _set("not don't never won't kidding joking")
CALLED_OFF = _phrases(
    """forget it, forget that, never mind, nevermind, scratch that, cancel that, cancel,
    no wait, wait no, actually no, no don't, just kidding, only joking, just joking,
    or not, maybe not, changed my mind, i don't, actually don't, no no, ignore that,
    no, nah, wait, hang on, hold on, not really, no stop, leave it, don't, not yet, not now, i'm not"""
)
SAYING = _set("say says tell tells shout shouts scream screams yell yells sing sings")
DOUBTS = _set("no nah wait actually oh oops")
"""Two of these in a row take back what came before."""
BREAKING_OFF = _set("wait hang hold let no hmm oh actually")
AFTER_CALLING_OFF = _set(
    "actually sorry please then it that do oh a minute second sec after all let me think"
)

PROMPT = re.compile(
    r"\b(your (go|turn|move)|you('re| are) up|you (want to|wanna|going to|gonna) do|what (do|will) you do"
    r"|tell (it|the box) what|say it again|your name)\b",
    re.IGNORECASE,
)
"""A grown-up who says one of these invites the child, as the box did."""

AFTER_A_NAME = _phrases(
    """from now on, if that's okay, if that's ok, if that's alright, as well, this time, for me, for us,
    for now, i think, thank you, instead, too, then, now, today, tonight, actually, okay, ok, alright,
    please, thanks"""
)
"""These may end a sentence that gives a name, and are no part of the name. The longest come first."""

# Choosing
CHOOSING = _set(
    """i i'm i'll i'd we we'll we're let's lets us want wanna wants would like to go going gonna the a an one
    way please think should shall can could will pick choose take try do it it's is that this ok okay yes
    yeah oh ooh well so and then now maybe how about of for my our at on in into with me him her them um
    definitely vote say says answer be must know guess need have just there really some his its their
    head first all obviously course see got get guy"""
)
ORDER_OF_CHOICES = {
    "first": 0,
    "second": 1,
    "third": 2,
    "fourth": 3,
    "last": -1,
    "one": 0,
    "two": 1,
    "three": 2,
}
PLAIN_ANSWERS = {
    **dict.fromkeys(_set("yes yeah yep yup aye yea"), "yes"),
    **dict.fromkeys(_set("no nope nah noo nooo"), "no"),
}
SECOND_THOUGHTS = _set("but wait actually maybe")
NOBODY_ELSE = UNHURT | {"only", "just"}
JOINING_IN = _set("brother sister cousin friend playing play plays too well also join joining there's")
A_WHOLE_ANSWER = _set(
    """yes yeah yep yup ya yah aye mhm okay okey sure right exactly totally definitely absolutely
    certainly fine perfect probably please alright indeed affirmative obviously
    noo nope nah never don't wrong negative stay"""
)
"""No other word is a yes or a no by itself."""
A_CHOICE = _set("one number option choice thing")
NEVER_A_PLAYER = _set(
    """i i'm im me my we we're us you he she he's she's it it's its they they're this that that's there here
    is are am be was will would wants want wanna going gonna to play plays playing played player name name's
    names called call and or too also as well with the a an just only so um hi hello hey yes yeah yep no ok
    okay please his her their brother sister friend little big baby cousin tonight today now next turn go
    can let let's like by of all both old years year got have has takes take pick picks choose chooses dibs on
    nobody everyone everybody someone somebody not one more else oh ooh well then first who what for in
    start begin being gonna i'll i'd we've there's joining join son daughter gets get do does
    put down myself aye yup yea another kid child boy girl person still again say said course sure me's
    write add count include thanks thank because really very kids children two three some hero character
    new make create belongs need needs one's our tell your sweetie sweetheart love darling"""
)
