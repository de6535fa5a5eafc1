"""The wide net: spans beyond the noun-phrase pattern that the learned ranker also considers."""

from termlab.arrays import Array, column
from termlab.languages import Language
from termlab.tallies.patterns import TagPattern
from termlab.tokens import TAG, Tokens

CONTENT = "<ADJ|NOUN|PROPN|VERB|X>"
NOMINAL = "<ADJ|NOUN|PROPN|X>"
MODIFIER = "<ADJ|NOUN|PROPN|NUM|X>"
NET = TagPattern(
    f"{CONTENT}{MODIFIER}{{0,4}}"  # type 2 diabetes, énergie éolienne
    f"|(<ADV>|{CONTENT}){CONTENT}{NOMINAL}{{0,2}}"  # doubly fed induction generator
    f"|{NOMINAL}{{1,2}}<ADP|DET|PART><DET>?{CONTENT}{NOMINAL}?"  # Gestaltung der Grenze
    "|<NOUN><ADP><DET>?<NOUN><ADP><DET>?<NOUN>"  # gaz à effet de serre
)


def cast_net(tokens: Tokens, language: Language) -> Array:
    """Return a grid of spans, as `TagPattern.match` does.

    Any word with a letter is in it, whatever its tag, unless it is a function word.
    """
    grid = NET.match(tokens)
    has_content = column(
        lambda word: word.lower() not in language.stop_words and any(map(str.isalpha, word)),
        tokens.vocabulary,
    )
    # Where a language has no list of function words, only the tags tell them.
    open_class = bool(language.stop_words) | (tokens.tag == TAG["ADV"])
    grid[:, 0] |= has_content[tokens.word] & tokens.is_word & open_class
    return grid
