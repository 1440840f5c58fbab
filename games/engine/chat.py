"""Finds the order among the greetings, labels, courtesies and signature that people write around it.

Only wording that is listed here, or a person's name, is ever left out, and only if it could be no order.
Rules version 2 reads by these lists, so a change to them belongs in a new version.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import islice, product
from typing import NamedTuple, TypeVar

from games.engine.english import quoted
from games.engine.errors import Ambiguous, OrderError, Unreadable
from games.engine.names import NAME_LIMIT, find_name

T = TypeVar("T")

MOST_PHRASES = 10
"""How many pieces of chat are looked for at each end."""
MOST_CUTS_TRIED = 3
"""At each end, from the inside: a name may begin or end like chat, but not with much of it."""
MOST_NAME_BREAKS = 12

MARKS = r",.!;:：，。\n\r–—~-"
GAP = rf"[\s{MARKS}]*+"
END = r"(?![\w'’])"
WORD = r"[^\W\d_][\w'’]*+"
NAME = rf"{WORD}(?:[ -]{WORD}){{0,2}}"

GREETING = r"hi|hiya|hello|hullo|hey|dear|greetings|(?:good )?(?:morning|afternoon|evening)"
PEOPLE = r"all|everyone|everybody|folks|there|again|gm|mate|sir|madam"
COURTESY = r"please|pls|plz|(?:for )?this (?:turn|time|round|go)|for me"
SIGN_OFF = (
    r"(?:many )?thanks(?: a lot| very much| again| in advance)?|thank you(?: very much)?|thx|ta|cheers"
    r"|(?:(?:best|kind|warm) )?(?:regards|wishes)|all the best|best|yours(?: sincerely| truly| faithfully)?"
    r"|love|bye|good luck"
)
INTENT = (
    r"i(?: ?['’]?ll| will| shall|['’]?d like(?: to)?| would like(?: to)?| want(?: to)?|['’]?m| am)?"
    r"|let['’]?s|ok(?:ay)?|play(?:ing)?|go(?:ing)?(?: for| with)?|mov(?:e|ing)|rid(?:e|ing)"
    r"|take me|choose|pick|have|is|are|to"
    r"|(?:here(?: is|['’]s| are) )?(?:my )?(?:order|move|play)s?"
)
LABEL = r"(?:for |in )?(?P<unit>turn|round|t(?=\d+:))\s?(?:no\.? ?|#)?(?P<number>\d{1,6})"
DEVICE = r"sent from my (?:iphone|ipad|phone|mobile|android|tablet)"
PIECE = r"\(\s?\w{1,2}\s?\d{0,2}\s?\)"
SMILE = r"[:;]-?[)D]"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source.replace(" ?", r"\s*+").replace(" ", r"\s++"), re.IGNORECASE)


OPENING = _pattern(
    rf"{GAP}(?:\(?{LABEL}\)?|(?P<greeting>{GREETING})|{COURTESY}|{SIGN_OFF}|{PEOPLE}|{INTENT}){END}{GAP}"
)
CLOSING = _pattern(
    rf"(?<![\w'’])(?:\(?(?:{LABEL}|{COURTESY}|{SIGN_OFF}|{PEOPLE}|{DEVICE})\)?|please\?|{SMILE})[^\w\])?]*+$"
)
ADDRESSEE = re.compile(rf"({NAME}) ?[{MARKS}]{GAP}")
ASIDE = _pattern(rf"\b(?:{COURTESY})\b")
AFTER_HEADING = re.compile(rf"(?P<colon>\s?[:：]|(?={PIECE}\s*+[:：]))|[{MARKS}]|['’]s\b| here\b")
BEFORE_SIGNATURE = _pattern(rf"(?:\b(?P<sign_off>{SIGN_OFF})\b|\b(?:{COURTESY})\b|[\]{MARKS}]){GAP}")
SHORTHAND = re.compile(r"\bw/(o(?:ut)?\b)?", re.IGNORECASE)

DOUBTS = {
    "offers a choice": r"or|either|else|otherwise|alternatively|failing|(?:second|2nd) choice|backup",
    "sets a condition": r"if|unless|provided|providing|assuming|when|whenever|depending",
    "says what not to play": r"no|not|never|neither|nor|without|except|but|instead|rather|avoid|cancel"
    r"|ignore|scrap|cannot|\w+n['’]t|dont|wont",
    "is undecided": r"maybe|perhaps|probably|possibly|mistake|oops|wait|correction",
    "speaks of another turn": r"next|last|previous|later|afterwards",
}
DOUBT_PATTERNS = {doubt: _pattern(rf"\b(?:{words})\b") for doubt, words in DOUBTS.items()}


@dataclass(frozen=True, kw_only=True)
class Context:
    """What tells chat from an order, for one writer in one turn."""

    own: tuple[str, ...]
    """The names that the writer may go by, the actor's first."""
    players: Collection[str]
    rule: str
    """The rule that a refusal cites."""
    mentions_order: Callable[[str], bool]
    resembles_order: Callable[[str], bool]
    """Whether the words could be a misspelt part of an order."""
    numbers: dict[str, int | None] = field(default_factory=dict)
    """The right number for "turn" and "round": None if it cannot be known, and absent if any will do."""
    phrases: Collection[str] = ()
    """The game's own names and phrases, in which a word such as "or" casts no doubt."""


class Misdirected(Unreadable):
    """The order is labelled as another player's, or for another turn."""


class Doubtful(Ambiguous):
    """An alternative, a condition or a negation, with the text `before` and `after` its telling word."""

    before = after = ""


class Cuts(NamedTuple):
    """Where an order might begin, or end, from the outside in; and any fault that stopped the search."""

    places: list[int]
    fault: Misdirected | None = None


def read(text: str, context: Context, parse: Callable[[str], T]) -> T:
    """What `parse` makes of the text, with as little chat left out as will do. Raises OrderError.

    The longest reading wins, so that a station called To Kwa Wan is safe.
    """
    text = SHORTHAND.sub(lambda found: "without " if found[1] else "with ", text)
    text = text.replace("\ufeff", "").replace("\u200b", "").strip()
    starts = _starts(text, context)
    ends = _ends(text, starts.places[0], context)
    inner = product(starts.places[-MOST_CUTS_TRIED:], ends.places[-MOST_CUTS_TRIED:])
    spans = [span for span in dict.fromkeys([(starts.places[0], len(text)), *inner]) if span[0] < span[1]]
    failures = []
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        try:
            return parse(text[start:end])
        except OrderError as error:
            failures.append(error)
            core = text[start:end]
    if fault := starts.fault or ends.fault:
        raise fault
    if not failures:
        return parse("")
    raise doubt_in(core, context) or failures[-1]


def doubt_in(text: str, context: Context) -> Doubtful | None:
    """The refusal for the first word that makes the order less than one plain instruction."""
    folded = text.casefold()
    names = [name.casefold() for name in (*context.players, *context.phrases) if name.casefold() in folded]
    doubts = [
        (found, doubt)
        for doubt, pattern in DOUBT_PATTERNS.items()
        for found in pattern.finditer(text)
        if not any(found[0].casefold() in name.split() for name in names)
    ]
    if not doubts:
        return None
    found, doubt = min(doubts, key=lambda pair: pair[0].start())
    refusal = Doubtful(
        f"With {quoted(found[0])} the order {doubt}. Write just the one thing to play in this turn.",
        context.rule,
    )
    refusal.before, refusal.after = text[: found.start()], text[found.end() :]
    return refusal


def without_asides(text: str, context: Context) -> str:
    """The text without any "please" or "this turn" in the middle of it."""
    return ASIDE.sub(lambda found: found[0] if context.mentions_order(found[0]) else " ", text)


def _starts(text: str, context: Context) -> Cuts:
    places, greeted = [0], False
    for _ in range(MOST_PHRASES):
        at = places[-1]
        name, end, has_colon = _heading(text, at, context)
        if has_colon and name not in context.own and not greeted:
            message = f"The order is headed {quoted(name)}, but it is {context.own[0]}'s."
            return Cuts([len(text)], Misdirected(message, context.rule))
        if has_colon and name in context.own:
            # "Name:" is a heading even if the name is also a station or a play.
            places, greeted = [end], False
        elif (found := OPENING.match(text, at)) and not context.mentions_order(found[0]):
            if fault := _wrong_number(found, context):
                return Cuts(places, fault)
            places.append(found.end())
            greeted = bool(found["greeting"])
        elif name in context.own and not context.mentions_order(name):
            places.append(end)
            greeted = False
        elif greeted and (found := ADDRESSEE.match(text, at)) and _is_a_person(found[1], context):
            places.append(found.end())
            greeted = False
        else:
            break
    return Cuts(places)


def _heading(text: str, start: int, context: Context) -> tuple[str, int, bool]:
    """The player's name that the text goes on with, if any; where it ends; and whether a colon follows."""
    breaks = list(islice(AFTER_HEADING.finditer(text, start, start + 2 * NAME_LIMIT), MOST_NAME_BREAKS))
    for found in reversed(breaks):
        if name := find_name(text[start : found.start()], (*context.own, *context.players)):
            return name, found.end(), found["colon"] is not None
    return "", start, False


def _ends(text: str, start: int, context: Context) -> Cuts:
    places = [len(text)]
    for _ in range(MOST_PHRASES):
        rest = text[: places[-1]]
        if (found := CLOSING.search(rest, start)) and not context.mentions_order(found[0]):
            if fault := _wrong_number(found, context):
                return Cuts(places, fault)
            places.append(found.start())
            continue
        name, at = _signature(rest, start, context)
        if name and name not in context.own:
            message = f"The order is signed {quoted(name)}, but it is {context.own[0]}'s."
            return Cuts(places, Misdirected(message, context.rule))
        if at == len(rest):
            break
        places.append(at)
    return Cuts(places)


def _signature(text: str, start: int, context: Context) -> tuple[str, int]:
    """The player who signs the text (none, for a real name), and where the signature begins."""
    breaks = list(BEFORE_SIGNATURE.finditer(text, start))[-MOST_NAME_BREAKS:]
    signatures = [(found, text[found.end() :]) for found in breaks]
    players = (*context.own, *context.players)
    for found, words in signatures:
        name = find_name(words, players) or find_name(re.sub(rf"[\s{MARKS}]{{1,9}}$", "", words), players)
        # After "Cheers" a player called Bank is signing. After a mere comma, Bank may be a second Move.
        if name and (found["sign_off"] or not context.mentions_order(name)):
            return name, found.end()
    for found, words in signatures:
        person = re.fullmatch(rf"({NAME}){GAP}", words)
        if found["sign_off"] and person and _is_a_person(person[1], context):
            return "", found.end()
    # The site joins an order's lines, which can leave only a space before a signature.
    for space in list(re.finditer(" ", text))[-MOST_NAME_BREAKS:]:
        name = find_name(text[space.end() :], players) if space.start() > start else None
        if name and _is_a_person(name, context) and not _is_in_a_phrase(name, context):
            return name, space.start()
    return "", len(text)


def _is_in_a_phrase(word: str, context: Context) -> bool:
    return any(word.casefold() in phrase.casefold().split() for phrase in context.phrases)


def _is_a_person(words: str, context: Context) -> bool:
    """Whether words that follow a greeting or a sign-off can only be someone's name."""
    parts = words.split()
    if len(parts) > 1 and any(part[0].islower() for part in parts):
        return False
    if context.mentions_order(words) or doubt_in(words, context):
        return False
    return not any(map(context.resembles_order, {words, *parts}))


def _wrong_number(label: re.Match[str], context: Context) -> Misdirected | None:
    if not label["number"]:
        return None
    unit, number = "round" if label["unit"].lower() == "round" else "turn", int(label["number"])
    right = context.numbers.get(unit, number)
    if right == number:
        return None
    truth = f"but this is {unit} {right}" if right else "which cannot be checked here. Leave the number out"
    return Misdirected(f"The order is labelled {unit} {number}, {truth}.", context.rule)
