"""Undoing the capitals that a word owes only to a heading or to the start of a sentence."""

from dataclasses import replace

import numpy as np

from termlab.arrays import Array, column, count_marked, group, number, run_starts, shifted
from termlab.languages import Language
from termlab.tokens import TAG, TAGS, Tokens, has_tag
from termlab.words.dictionary import dictionary
from termlab.words.normal import SHORT_ACRONYM

# The shapes of words. "mRNA" and "BRCA1" have inner capitals, but only "BRCA1" is in capitals.
LOWER, TITLE, INNER, CAPITALS, CASELESS = range(5)
LIKELY_ACRONYM = 5  # letters, at most
LONGEST_LABEL = 5  # tokens; a longer line in capitals is prose, whose tags can be trusted
STEM = 5  # letters that stand for a word in any inflection
OPENERS = frozenset(':•–—"„“«‘')


def shape_of(word: str) -> int:
    if word.islower():
        return LOWER
    if word.isupper() and len(word.removesuffix("'")) > 1:
        return CAPITALS
    if word[0].isupper() and (word.istitle() or word[1:].islower()):
        return TITLE
    return CASELESS if word == word.lower() else INNER


def stem_ids(tokens: Tokens) -> Array:
    """Number the tokens so that most inflections and letter cases of a word are alike."""
    return number([word[:STEM].lower() for word in tokens.vocabulary])[1].take(tokens.word)


def in_usual_case(tokens: Tokens, language: Language) -> Tokens:
    """Respell each word whose place forces capitals on it as the rest of the corpus does.

    The same word beside the same neighbour counts first, so "HEARING AIDS" and "AIDS RESEARCH"
    both come out right; then the word alone; then the dictionary.
    """
    word_shape = column(shape_of, tokens.vocabulary, np.int8)
    shape = word_shape.take(tokens.word)
    in_heading, forced = _forced_capitals(tokens, word_shape, language)
    at = np.flatnonzero(forced)
    if not len(at):
        return tokens
    folded = number(map(str.casefold, tokens.vocabulary))[1]
    free = ~forced & (shape != CASELESS)
    uses = count_marked(tokens.word, free, len(folded))
    in_question = np.flatnonzero(uses * np.isin(folded, folded[tokens.word[at]], kind="table"))
    alphabetical = np.array(sorted(in_question.tolist(), key=tokens.vocabulary.__getitem__), int)
    rarest_first = alphabetical[np.argsort(uses[alphabetical], kind="stable")]
    spelling = np.full((len(folded), CASELESS), -1)
    spelling[folded[rarest_first], word_shape[rarest_first]] = rarest_first

    votes = np.append(uses, [0])[spelling[folded[tokens.word[at]]]]
    votes = _votes_beside_neighbours(tokens, shape, free, at) * len(tokens) + votes
    votes[shape[at] == TITLE, INNER:] = 0
    usual = np.where(votes.any(axis=1), votes.argmax(axis=1), CASELESS)
    tag = tokens.tag[at]
    is_name = (tag == TAG["PROPN"]) & ~in_heading[at] | (tag == TAG["ADJ"])
    if language.capitalises_nouns:
        is_name = has_tag(tag, "NOUN PROPN")
        usual[is_name & (usual == LOWER)] = TITLE

    is_long = (np.bincount(tokens.sentence) > LONGEST_LABEL)[tokens.sentence[at]]
    prose_tag = np.where(is_long & (shape[at] == CAPITALS), tag, TAG["X"])

    questions = (tokens.word[at].astype(np.int64) * 8 + usual) * 2 + is_name
    first, case = group(questions * len(TAGS) + prose_tag)
    columns = tokens.word[at[first]], usual[first], is_name[first], prose_tag[first]
    index = dict(zip(tokens.vocabulary, range(len(folded)), strict=True))
    respelled = []
    for word, wanted, name, its_tag in zip(*(values.tolist() for values in columns), strict=True):
        found = -1 if wanted == CASELESS else spelling[folded[word], wanted]
        if found < 0:
            text = _respell(tokens.vocabulary[word], wanted, name, TAGS[its_tag], language)
            found = index.setdefault(text, len(index))
        respelled.append(found)
    words = tokens.word.copy()
    words[at] = np.array(respelled)[case]
    return replace(tokens, vocabulary=list(index), word=words)


def _forced_capitals(tokens: Tokens, word_shape: Array, language: Language) -> tuple[Array, Array]:
    """Mark the tokens of headings, and the words whose capitals say nothing about them."""
    look_up, shape = dictionary(language), word_shape.take(tokens.word)
    sentences = tokens.sentence.max(initial=-1) + 1

    def in_sentence_without(marked: Array) -> Array:
        return (count_marked(tokens.sentence, marked, sentences) == 0).take(tokens.sentence)

    is_stop_word = tokens.marks(language.stop_words.__contains__)
    is_content = ~is_stop_word | has_tag(tokens.tag, "AUX VERB") | language.capitalises_nouns
    in_heading = in_sentence_without((shape == LOWER) & is_content)

    cased = np.flatnonzero(shape != CASELESS)
    opens = shifted(tokens.marks(OPENERS.__contains__), -1)
    opens[cased[run_starts(tokens.sentence[cased])]] = True
    if not language.capitalises_nouns:  # labels such as "see Figure 3"
        is_number = (tokens.tag == TAG["NUM"]) & (shape == CASELESS)
        opens |= tokens.beside(is_number, 1) & ~shifted((shape == TITLE) & ~opens, -1)

    # A run of capitals is no row of acronyms if it holds two ordinary words, or a long one.
    weight = np.zeros(len(word_shape))
    for index in np.flatnonzero(word_shape == CAPITALS).tolist():
        word = tokens.vocabulary[index]
        if (look_up(word.lower()) or look_up(word.title())) and not look_up(word):
            weight[index] = 2 if len(word) > LIKELY_ACRONYM else 1 if len(word) > 2 else 0.5
    in_capitals = shape == CAPITALS
    at = np.flatnonzero(in_capitals)
    run = np.cumsum(run_starts(at - np.arange(len(at))) | run_starts(tokens.sentence[at]))
    shouted = in_sentence_without(tokens.marks(lambda word: word != word.upper()))
    shouted[at] |= (np.bincount(run, weight[tokens.word[at]]) >= 2)[run]
    return in_heading | shouted, (shape == TITLE) & (opens | in_heading) | in_capitals & shouted


def _votes_beside_neighbours(tokens: Tokens, shape: Array, free: Array, at: Array) -> Array:
    """Count for each token in `at` the shapes of its word where it has the same neighbour."""
    stem, is_content = stem_ids(tokens), has_tag(tokens.tag, "ADJ NOUN PROPN VERB X")
    is_asked = np.bincount(stem[at], minlength=len(tokens.vocabulary)) > 0
    may_vote = free & is_content & is_asked.take(stem)
    votes = np.zeros((len(at), CASELESS), np.int64)
    for side in (-1, 1):
        has_neighbour = tokens.beside(is_content, side)
        voters, asking = np.flatnonzero(may_vote & has_neighbour), has_neighbour[at]
        both = np.append(voters, at[asking])
        first, pair = group(stem[both].astype(np.int64) << 32 | stem[both + side])
        seen, asked = np.split(pair, [len(voters)])
        counts = np.bincount(seen * CASELESS + shape[voters], minlength=len(first) * CASELESS)
        votes[asking] += counts.reshape(-1, CASELESS)[asked]
    return votes


def _respell(word: str, shape: int, is_name: bool, tag: str, language: Language) -> str:
    """Spell a word that the corpus never has in this shape, or has only with forced capitals."""
    if shape == LOWER:
        return word.lower()
    if shape == TITLE:
        return "-".join(part.capitalize() for part in word.split("-")) if word.isupper() else word
    return "-".join(
        part.lower() if _is_ordinary(part, tag, language) else _as_listed(part, is_name, language)
        for part in word.split("-")
    )


def _is_ordinary(word: str, tag: str, language: Language) -> bool:
    """Tell whether a word of prose in capitals is, by its tag, neither an acronym nor a name."""
    look_up = dictionary(language)
    if tag == "X" or language.capitalises_nouns or not word.replace("'", "").isalpha():
        return False
    if look_up(word.lower()):
        return tag != "PROPN" or len(word) > SHORT_ACRONYM
    is_listed = look_up(word) or look_up(word.capitalize())
    return not is_listed and tag != "PROPN" and (tag != "NOUN" or len(word) >= LIKELY_ACRONYM)


def _as_listed(word: str, is_name: bool, language: Language) -> str:
    look_up, lower, title = dictionary(language), word.lower(), word.capitalize()
    if "SS" in word and not (look_up(lower) or look_up(title)):
        sharp = lower.replace("ss", "ß")
        if look_up(sharp) or look_up(sharp.capitalize()):
            lower, title = sharp, sharp.capitalize()
    if lower in language.stop_words:
        return lower
    if len(word) < 2 or not word.isalpha() or (word.isupper() and look_up(word)):
        return word
    if look_up(title) and (is_name or not look_up(lower)):
        return title
    if look_up(lower):
        return title if is_name and language.capitalises_nouns else lower
    if word.isupper() and len(word) <= LIKELY_ACRONYM:
        return word
    return title if is_name else lower
