"""Correcting the tags that would split one term into two."""

import numpy as np

from termlab.arrays import Array, count_marked, distinct, group
from termlab.languages import Language
from termlab.tokens import TAG, TAGS, Tokens, has_tag
from termlab.words.case import stem_ids
from termlab.words.dictionary import dictionary
from termlab.words.inflection import get_lemmatiser

ADJ, ADP, DET, NOUN, PROPN, VERB = (
    TAG[name] for name in ("ADJ", "ADP", "DET", "NOUN", "PROPN", "VERB")
)


def consistent_tags(tokens: Tokens, language: Language) -> Array:
    """Return tags that give a word the same lemma wherever it stands in the same phrase."""
    tag, word = _without_stray_tags(tokens, language), tokens.word
    stem, beside, words = stem_ids(tokens), tokens.beside, len(tokens.vocabulary)
    to_noun = -1 if language.adjectives_follow else 1
    is_noun = (tag == NOUN) | (tag == PROPN)
    is_nominal = is_noun | (tag == ADJ)

    def alike(models: Array, doubtful: Array, ids: Array, side: int, share: float = 0) -> Array:
        """Return the doubtful tokens where models are over a `share` of the same two words."""
        in_question = count_marked(ids, models, words) * count_marked(ids, doubtful, words) > 0
        at = np.flatnonzero(models | doubtful)
        at = at[in_question[ids[at]]]
        _, pair = group(ids[at].astype(np.int64) << 32 | stem[(at + side) % len(stem)])
        agrees = np.bincount(pair, models[at]) > share * np.bincount(pair)
        return at[agrees[pair] & doubtful[at]]

    # Participles: "the rated power", "the bearing fails", "machine learning"
    after_article = (tag == VERB) & beside(tag == DET, -1)
    tag[after_article] = np.where(beside(is_nominal, 1), ADJ, NOUN)[after_article]
    same_word = stem if language.adjectives else word
    leads_in = has_tag(tag, "ADP DET ADV")
    for side in (1, -1, 1):  # what is mended on one side is a model for the other
        in_phrase = beside(is_nominal, side)
        for model in (NOUN, PROPN):
            tag[alike(in_phrase & (tag == model), in_phrase & (tag == VERB), word, side)] = model
        in_phrase |= beside(leads_in, -1) & (side < 0)
        tag[alike(in_phrase & (tag == ADJ), in_phrase & (tag == VERB), same_word, side)] = ADJ
    if not language.adjectives:
        return tag

    # Adjectives taken for nouns: "Vereinigtes Königreich", "énergie éolienne"
    modifies = beside(is_noun, to_noun)
    tag[alike(modifies & (tag == ADJ), modifies & is_noun, stem, to_noun, share=0.49)] = ADJ
    doubtful = modifies & (tag == PROPN)
    lemmatiser = get_lemmatiser(language)
    is_adjective = np.zeros(words, bool)
    for index in distinct(word[doubtful]).tolist():
        is_adjective[index] = lemmatiser.is_inflected_adjective(tokens.vocabulary[index].lower())
    tag[doubtful & is_adjective[word]] = ADJ

    # Nouns taken for adjectives: "l'éolienne", "die Grünen"
    for side in (-1, 1):
        in_phrase = beside(is_nominal, side)
        nouns, adjectives = in_phrase & is_noun & (tag != ADJ), in_phrase & (tag == ADJ)
        tag[alike(nouns, adjectives, word, side, share=0.5)] = NOUN
    alone = beside((tag == DET) | (tag == ADP), -1) & ~beside(is_nominal, 1)
    tag[(tag == ADJ) & alone & (count_marked(word, tag == NOUN, words) > 0)[word]] = NOUN
    return tag


def _without_stray_tags(tokens: Tokens, language: Language) -> Array:
    """Retag the odd function word or unlisted verb among the uses of a noun or adjective."""
    pairs = tokens.word.astype(np.int64) * len(TAGS) + tokens.tag
    uses = np.bincount(pairs, minlength=len(tokens.vocabulary) * len(TAGS)).reshape(-1, len(TAGS))
    usual = uses.argmax(axis=1).astype(np.uint8)
    is_stray = has_tag(usual, "ADJ NOUN PROPN")[:, None] & (uses > 0)
    is_stray[:, (ADJ, NOUN, PROPN, TAG["ADV"])] = False
    for index in np.flatnonzero(is_stray[:, VERB]).tolist():
        is_stray[index, VERB] = not dictionary(language)(tokens.vocabulary[index].lower())
    return np.where(is_stray, usual[:, None], np.arange(len(TAGS), dtype=np.uint8)).take(pairs)
