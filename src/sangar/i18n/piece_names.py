"""What a player calls each piece: "the major", "the 2nd Matilda troop", "la 2.ª de Infantería".

Pieces that would share a name are told apart by an ordinal or a letter. A side that is only partly
seen gets letters made from the ids, because an ordinal would either count the unseen pieces or
change with each contact.
"""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from sangar.i18n.catalogue import catalogue
from sangar.i18n.sentences import Names, Wording, capitalised

_CALL_SIGN_LETTERS = "BCDFGHJKLMNPRSTVWXZ"


class Nameless(NamedTuple):
    """A piece to be named."""

    id: str
    side: str
    noun: str
    """What it is, or its own name."""
    nation: str
    """An id. Its adjective is added if both sides have such a piece."""
    feminine: bool = False
    proper: bool = False
    """The noun is its own name, which takes no article."""
    lettered: bool = False
    """For a leader, since a 2nd lieutenant is a rank."""


def is_feminine(noun: str) -> bool:
    """A guess from the ending of a Spanish phrase's first word."""
    return noun.partition(" ")[0].endswith(("a", "ción", "dad"))


def piece_names(
    pieces: Sequence[Nameless],
    words: Wording,
    *,
    sides: Mapping[str, str],
    unseen: Collection[str],
    through_the_side: bool = False,
    ids: Mapping[str, str] | None = None,
) -> Names:
    """Each name alone ("piece"), as it stands in a sentence ("the-piece"), and its "tag".

    `sides` has their names. With `through_the_side`, one series of tags runs through all of a
    side's pieces, so that the tag alone tells them apart. `ids` are added for typing orders.
    """
    tags = _tags(pieces, words, unseen, through_the_side)
    titles = {piece.id: capitalised(_phrase(piece, tags[piece.id], "", words)) for piece in pieces}
    namesakes = Counter((piece.side, titles[piece.id].casefold()) for piece in pieces)
    owners = Counter(noun for _, noun in {(piece.side, piece.noun) for piece in pieces})
    alone, in_sentence = {}, {}
    for piece in pieces:
        shared, title = owners[piece.noun] > 1, titles[piece.id]
        adjective = _adjective(piece, words) if shared and not ids else ""
        id = ids[piece.id] if ids else piece.id * (namesakes[piece.side, title.casefold()] > 1)
        remark = id or (sides[piece.side] if shared and not adjective else "")
        phrase = _phrase(piece, tags[piece.id], adjective, words)
        alone[piece.id] = _with_remark(title, id)
        in_sentence[piece.id] = _with_remark(
            _article(piece, tags[piece.id], words) + phrase, remark
        )
    return {"piece": alone, "the-piece": in_sentence, "tag": tags}


def _tags(
    pieces: Sequence[Nameless], words: Wording, unseen: Collection[str], through_the_side: bool
) -> dict[str, str]:
    series: defaultdict[tuple[str, str], list[Nameless]] = defaultdict(list)
    for piece in pieces:
        common = through_the_side and not piece.proper
        series[piece.side, "" if common else piece.noun.casefold()].append(piece)
    tags = {}
    for (side, noun), alike in series.items():
        if noun and len(alike) == 1:
            tags[alike[0].id] = ""
        elif side in unseen:
            tags |= _call_signs([piece.id for piece in alike])
        else:
            for number, piece in enumerate(alike, 1):
                lettered = piece.lettered or piece.proper
                tags[piece.id] = _letters(number) if lettered else _ordinal(number, piece, words)
    return tags


def _call_signs(ids: Sequence[str]) -> dict[str, str]:
    """As few letters as tell them apart. A new contact can only lengthen another's."""
    whole = {
        id: "".join(
            _CALL_SIGN_LETTERS[byte % len(_CALL_SIGN_LETTERS)]
            for byte in hashlib.sha256(id.encode()).digest()[:8]
        )
        for id in ids
    }
    uses = Counter(sign[:length] for sign in whole.values() for length in range(1, len(sign)))
    return {
        id: next((sign[:n] for n in range(1, len(sign)) if uses[sign[:n]] == 1), sign)
        for id, sign in whole.items()
    }


def _letters(number: int) -> str:
    """A, B, and after Z, AA."""
    before, last = divmod(number - 1, len(ascii_uppercase))
    return (_letters(before) if before else "") + ascii_uppercase[last]


def _ordinal(number: int, piece: Nameless, words: Wording) -> str:
    if words.language == "es":
        if piece.feminine:
            return f"{number}.ª"
        return f"{number}.er" if number in (1, 3) else f"{number}.º"
    teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _phrase(piece: Nameless, tag: str, adjective: str, words: Wording) -> str:
    ordinal, letter = ("", tag) if tag.isalpha() else (tag, "")
    if words.language == "es":
        parts = [ordinal, piece.noun, adjective, letter]
    else:
        noun = capitalised(piece.noun) if letter and piece.lettered else piece.noun
        parts = [adjective, ordinal, noun, letter]
    return " ".join(filter(None, parts))


def _article(piece: Nameless, tag: str, words: Wording) -> str:
    if piece.proper:
        return ""
    if words.language == "es":
        return "la " if piece.feminine else "el "
    return "" if tag.isalpha() else "the "


def _adjective(piece: Nameless, words: Wording) -> str:
    code = f"nationality.{piece.nation.lower()}"
    if piece.proper or code not in catalogue():
        return ""
    adjective = words(code)
    if piece.feminine and words.language == "es":
        for ending, feminine in (("o$", "a"), ("án$", "ana"), ("és$", "esa")):
            adjective = re.sub(ending, feminine, adjective)
    return adjective


def _with_remark(name: str, remark: str) -> str:
    return f"{name} ({remark})" if remark else name
