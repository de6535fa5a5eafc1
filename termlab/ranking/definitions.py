"""The passages in which a corpus defines its terms. None is better than a wrong one."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from termlab.arrays import Array, column, run_starts, shifted
from termlab.candidates import Counts, TermIndex
from termlab.ranking.variants import abbreviation_rows, once_per_corpus
from termlab.ranking.wording import ENGLISH, WORDINGS, any_of
from termlab.tokens import TAG, TAGS

HEAD_TOKENS = 14
"""A defined term, with its number, article and quotation marks, ends within so many tokens."""
FEWEST_WORDS = 4
"""That it takes to say what something is, outside a list of definitions."""
LIST_GAP = 8
"""The most sentences from one entry of a list to the next."""
SHORTEST_LIST = 3
"""That needs no heading such as "Glossary"."""
LONGEST_GLOSS = 45
"""In tokens. A longer sentence under a heading is too hard to tell from a section's first."""
IDEAL_CHARACTERS = 160
MOST_CHARACTERS = 2000

MARKER = re.compile(r"(?:(?:\(?(?:\d[\d.]*[a-z]?|[a-z]{1,2}|[ivx]+)(?:°\.?|[.)])|[-–—•*·]) ?){,2}")
QUOTE = r"""["'«»„“”‘’]"""
WORD = r"""[^\s"'«»„“”‘’,:;()=–—]+(?:'\w+)?"""
TERM = rf"(?:{QUOTE} ?)?(?P<term>{WORD}(?: {WORD}){{,7}}?)(?: ?{QUOTE})?(?: \([^()]{{1,80}}\))?"
ALIAS = r"(?:,? (?:or|also|oder|auch|ou|aussi|ook) [^,]{1,60},)?"
SUBITEMS = re.compile(r"(?:\n(?:\(?[a-z]{1,3}[.)]|[-–—•]) .*)+|(?:\n\(?\d+[.)] .*)+")
NUMBERED = r"(?:^| )[\d.]+$|^(?:article|artikel|§) \S*\d"
NOUNS = {"NOUN", "PROPN"}
FUNCTION_TAGS = {"ADP", "ADV", "AUX", "CCONJ", "PRON", "SCONJ"}

Tagged = list[tuple[str, str]]
"""Words with their tags."""


class Evidence(IntEnum):
    """Why a passage is taken for a definition, the surest first."""

    STATED, ANNOUNCED, COPULA, LISTED, NAMED, BESIDE_OTHERS = range(6)


class Definition(NamedTuple):
    term: str
    text: str
    evidence: Evidence
    start: int
    """The passage's first token."""
    end: int

    @property
    def order(self) -> tuple[Evidence, int, str]:
        """Sorts a term's best definition first, wherever in the corpus it stands."""
        return self.evidence, abs(len(self.text) - IDEAL_CHARACTERS), self.text


def definitions_of(counts: Counts, rows: Array) -> list[str]:
    """Return the passage that defines each row, or "". An abbreviation shares its long form's."""
    found, defined = find_definitions(counts)
    best = dict(zip(defined.tolist()[::-1], (one.text for one in found[::-1]), strict=True))
    for short, long in zip(*(side.tolist() for side in abbreviation_rows(counts)), strict=True):
        if text := best.get(long) or best.get(short):
            best.setdefault(short, text), best.setdefault(long, text)
    best.pop(-1, None)
    return [best.get(row, "") for row in rows.tolist()]


def definitions_of_phrases(counts: Counts, phrases: Sequence[str]) -> list[str]:
    """Return the same for any phrases, whether they are candidates or not."""
    found, _ = find_definitions(counts)
    index = TermIndex.of([[one.term] for one in found], counts.language.code)
    both = zip(definitions_of(counts, counts.find(phrases)), index.find(phrases), strict=True)
    return [text or (found[at].text if at >= 0 else "") for text, at in both]


@once_per_corpus
def find_definitions(counts: Counts) -> tuple[list[Definition], Array]:
    """Return all definitions, the best first, and the row that each defines, or -1."""
    found = sorted(Reader(counts).definitions(), key=lambda one: one.order)
    return found, counts.find([one.term for one in found])


@cache
class Rules:
    """One language's wording, compiled. The layout of lists is the same in any language."""

    def __init__(self, lang: str) -> None:
        self.wording = wording = WORDINGS.get(lang, ENGLISH)
        term = f"(?:{wording.article})?+{TERM}"

        def rule(pattern: str) -> re.Pattern[str]:
            return re.compile(pattern.replace("TERM", term), re.IGNORECASE)

        self.states, self.names = list(map(rule, wording.states)), list(map(rule, wording.names))
        self.copula = rule(rf"TERM{ALIAS} {any_of(wording.copula)} ")
        self.entry = rule(r"TERM(?: ?: ?| [-–—=] |$)")
        self.quoted_entry = rule(rf"{QUOTE} ?(?P<term>[^\"«»„“”]{{2,80}}?) ?{QUOTE}(?!\w)[ ,:]*")
        self.numbered_entry = rule("TERM, ")
        self.announces, self.relative = rule(wording.announces), rule(wording.relative)
        self.gerund = rule(wording.gerund)
        self.non_finite = rule(f"{wording.gerund}|{wording.participle}")
        self.opinion, self.pronoun = rule(wording.opinion), rule(wording.pronoun)
        self.no_term = rule(rf"^{wording.label}$|{wording.pronoun}|{NUMBERED}|^.$")
        self.label = rule(wording.label)


class Sentence(NamedTuple):
    """A sentence or an item of a list, without its number."""

    number: int
    document: int
    start: int
    end: int
    offset: int
    text: str
    is_numbered: bool

    @property
    def is_heading(self) -> bool:
        return self.end - self.start <= HEAD_TOKENS and self.text[-1] not in ".;,:"


class Reader:
    """Picks the sentences that may define by their tokens, and reads those alone."""

    def __init__(self, counts: Counts) -> None:
        self.tokens, self.documents = counts.tokens, counts.corpus.documents
        self.rules = Rules(counts.language.code)
        self.lower = [word.lower() for word in self.tokens.vocabulary]
        # "1° ... ; 2° ..." is a list, though it is one sentence.
        is_item = shifted(self.marks(": ;"), -1) & shifted(self.marks("°"), 1)
        starts = run_starts(self.tokens.sentence) | is_item
        self.bounds = np.append(np.flatnonzero(starts), len(self.tokens))

    def definitions(self) -> Iterator[Definition]:
        """Yield those in prose, and the entries of lists that are announced or long enough."""
        lists: list[list[Definition]] = [[]]
        last, heading, is_announced = self.sentence(0), None, False
        for sentence, has_cue in self.likely_sentences():
            # A list ends at a gap, or at a heading with another one right under it.
            is_section = heading and sentence.is_heading and sentence.number == heading.number + 1
            is_far = sentence.document != last.document or sentence.number > last.number + LIST_GAP
            if is_far or (is_section and lists[-1]):
                lists.append([])
                last, is_announced = sentence, False
            heading = None
            if found := self.in_prose(sentence, has_cue):
                yield found
            elif has_cue and self.announces(sentence.text):
                is_announced = True
            elif found := self.in_list(sentence, is_announced):
                lists[-1].append(found)
            else:
                is_title = sentence.is_heading and not sentence.is_numbered and sentence.text[1:]
                heading = sentence if is_title else None
                continue
            last = sentence
        for entries in lists:
            terms = {one.term for one in entries if one.evidence < Evidence.BESIDE_OTHERS}
            least = Evidence.BESIDE_OTHERS if len(terms) >= SHORTEST_LIST else Evidence.COPULA
            yield from (one for one in entries if one.evidence <= least)

    def likely_sentences(self) -> Iterator[tuple[Sentence, bool]]:
        """Yield the headings, and the sentences with a cue or an early "is a", colon or quote."""
        wording, first, size = self.rules.wording, self.bounds[:-1], np.diff(self.bounds)
        opens_phrase = np.isin(self.tokens.tag, [TAG["DET"], TAG["NOUN"], TAG["ADJ"]])
        joins = self.marks(wording.copula) & shifted(opens_phrase, 1)
        at = np.flatnonzero(joins | self.marks(": - – — = ° \" ' « » „ “ ‘"))
        sentence = self.bounds.searchsorted(at, "right") - 1
        is_likely = (size <= HEAD_TOKENS) & ~self.marks(". ? !")[first + size - 1]
        is_likely[sentence[at - first[sentence] <= HEAD_TOKENS]] = True
        has_cue = np.logical_or.reduceat(self.marks(wording.cues), first)
        for number in np.flatnonzero(is_likely | has_cue).tolist():
            yield self.sentence(number), has_cue[number]

    def announces(self, text: str) -> bool:
        return text[-1] != "." and self.rules.announces.search(text) is not None

    def in_prose(self, sentence: Sentence, has_cue: bool) -> Definition | None:
        """Read "X means ...", "... is called X" and "X is a ..."."""
        rules, text = self.rules, sentence.text
        if text.endswith("?"):
            return None
        for rule in rules.states if has_cue else ():
            if (match := rule.match(text)) and self.is_term(sentence, match):
                return self.passage(match["term"], sentence, sentence, Evidence.STATED)
        match = rules.copula.match(text) if text[-1] in ".;:" else None
        predicate = self.tagged(sentence, match.end()) if match else []
        if match and self.says_what(predicate) and self.is_term(sentence, match):
            return self.passage(match["term"], sentence, sentence, Evidence.COPULA)
        for rule in rules.names if has_cue and not rules.pronoun.search(text) else ():
            if (match := rule.match(text)) and self.is_term(sentence, match):
                return self.passage(match["term"], sentence, sentence, Evidence.NAMED)
        return None

    def in_list(self, head: Sentence, is_announced: bool) -> Definition | None:
        """Read a term and a noun phrase, with a colon, a dash or a line break between them."""
        rules = self.rules
        match = rules.quoted_entry.match(head.text) or rules.entry.match(head.text)
        if is_announced and head.is_numbered:
            match = match or rules.numbered_entry.match(head.text)
        if not match or rules.no_term.search(match["term"]):
            return None
        body, words = head, self.tagged(head, match.end())
        if not words and head.end < len(self.tokens):
            body = self.sentence(head.number + 1)
            is_too_long = body.end - body.start >= LONGEST_GLOSS and not head.is_numbered
            words = [] if is_too_long else self.tagged(body, 0)
        if is_announced and match.re is rules.quoted_entry and head.is_numbered:
            return self.passage(match["term"], head, head, Evidence.ANNOUNCED)
        if not self.is_noun_phrase(words) or self.is_order(words):
            return None
        if body is not head and not self.explains_heading(head, body, words):
            return None
        is_whole = len(words) > FEWEST_WORDS and (body.text[-1] in ".;," or words[0][1] == "DET")
        if is_announced and (not body.is_heading or body is head or is_whole):
            evidence = Evidence.ANNOUNCED
        elif (
            body.is_heading > is_whole
            or not self.is_term(head, match)
            or not self.is_verbless(words)
        ):
            return None
        elif not is_whole or not self.says_what(words):
            evidence = Evidence.BESIDE_OTHERS
        else:  # "X: a ... that ..." is "X is a ..." in all but the verb
            stands_alone = words[0][1] == "DET" and rules.relative.search(body.text)
            evidence = Evidence.COPULA if stands_alone else Evidence.LISTED
        return self.passage(match["term"], head, body, evidence)

    def is_order(self, words: Tagged) -> bool:
        """Tell "Get the release" and "You need a key" from "Moving the axis" and "Marks a node"."""
        (word, tag), *rest = words
        has_object = tag == "VERB" and rest[0][1] == "DET" and not word.endswith("s")
        return tag in ("AUX", "PRON") or (has_object and not self.rules.gerund.fullmatch(word))

    def explains_heading(self, head: Sentence, body: Sentence, words: Tagged) -> bool:
        """Tell a glossary's text from the first sentence of a section, and from the next entry."""
        is_entry = body.is_numbered or any(word == ":" for word, _ in words[:HEAD_TOKENS])
        is_legal = head.is_numbered and body.text[0].islower()
        is_next = body.document == head.document and not is_entry
        return is_next and (is_legal or (len(words) < LONGEST_GLOSS and self.is_verbless(words)))

    def is_term(self, sentence: Sentence, match: re.Match[str]) -> bool:
        """Tell a term from a clause, and from a remark's subject such as "the best option"."""
        rules, term = self.rules, match["term"]
        if re.search(QUOTE, sentence.text[match.end("term") :][:2]):
            return True
        words = self.tagged(sentence, *match.span("term"))
        tags = [tag for _, tag in words]
        if rules.no_term.search(term) or rules.opinion.search(term):
            return False
        if tags in (["VERB"], ["X"]):
            return tags == ["X"] or term.endswith(("ing", "en"))
        has_complement = tags[:2] in (["NOUN", "ADP"], ["NOUN", "DET"])  # "the result of the test"
        if has_complement and rules.label.match(term):
            return False
        is_phrase = not NOUNS.isdisjoint(tags) and FUNCTION_TAGS.isdisjoint([tags[0], tags[-1]])
        return is_phrase and not self.finite_verbs(words)

    def says_what(self, words: Tagged) -> bool:
        """Tell whether the words after "X is" are a kind of thing, and no remark on X."""
        rules = self.rules
        if len(words) <= FEWEST_WORDS or words[0][1] not in ("DET", "NOUN", "ADJ"):
            return False
        modifiers = list(takewhile(lambda word: word[1] not in NOUNS, words))
        opening = " ".join(word for word, _ in words[: len(modifiers) + 2])
        if rules.opinion.search(opening) or rules.pronoun.search(opening):
            return False
        if words[0][1] != "DET" and any(tag != "ADJ" for _, tag in modifiers):
            return False
        if rules.wording.verb_last and self.main_clause(words)[-1][1] in ("ADJ", "ADV", "VERB"):
            return False
        return self.is_noun_phrase(words)

    def is_noun_phrase(self, words: Tagged) -> bool:
        """Tell whether a noun comes before any main verb."""
        clause = self.main_clause(words)
        return any(tag in NOUNS for _, tag in clause) and not self.finite_verbs(clause)

    def is_verbless(self, words: Tagged) -> bool:
        """Tell whether each finite verb belongs to a relative clause, as in a glossary."""
        verbs, opens_clause = self.finite_verbs(words), self.rules.wording.verb_last
        clauses = [
            at
            for at, (word, tag) in enumerate(words)
            if tag == "SCONJ" or self.is_relative(word) or (word == "," and opens_clause)
        ]
        return len(verbs) <= len(clauses) and all(
            clause < verb and words[verb - 1][0] != ","
            for clause, verb in zip(clauses, verbs, strict=False)
        )

    def finite_verbs(self, words: Tagged) -> list[int]:
        """Return where the verbs stand that could be a main one. A participle has no object."""
        rules, tags = self.rules, ["", *(tag for _, tag in words), ""]
        return [
            at
            for at, (word, tag) in enumerate(words)
            if tag in ("AUX", "VERB")
            and tags[at] not in ("", "PART", "ADP", "DET", "AUX", "CCONJ")
            and not (rules.gerund if tags[at + 2] == "DET" else rules.non_finite).fullmatch(word)
        ]

    def is_relative(self, word: str) -> bool:
        return self.rules.relative.fullmatch(word) is not None

    def main_clause(self, words: Tagged) -> Tagged:
        """Return the words up to the first mark or relative pronoun after a noun."""
        has_noun = False
        for at, (word, tag) in enumerate(words):
            if has_noun and (word in ",;:." or self.is_relative(word)):
                return words[:at]
            has_noun |= tag in NOUNS
        return words

    def passage(
        self, term: str, head: Sentence, body: Sentence, evidence: Evidence
    ) -> Definition | None:
        """Quote a definition, with the items that follow if it is unfinished."""
        text = head.text if body is head else f"{head.text.rstrip(' :')}: {body.text}"
        if text[-1] not in ".;":
            document = self.documents[body.document].text
            items = SUBITEMS.match(document, body.offset + len(body.text))
            if items and not (head.is_numbered and items[0].lstrip("\n(")[0].isdigit()):
                text += items[0].replace("\n", " ")
        if text[-1] == ":":
            return None
        if len(text) > MOST_CHARACTERS:
            text = text[:MOST_CHARACTERS].rpartition(" ")[0] + " …"
        return Definition(term, text.rstrip(" ;,"), evidence, head.start, body.end)

    def sentence(self, number: int) -> Sentence:
        tokens, (start, end) = self.tokens, self.bounds[number : number + 2].tolist()
        document, offset = int(tokens.document[start]), int(tokens.offset[start])
        whole = self.documents[document].text[offset : tokens.end[end - 1]]
        text = MARKER.sub("", whole, count=1) or whole
        offset += len(whole) - len(text)
        return Sentence(number, document, start, end, offset, text, is_numbered=text != whole)

    def tagged(self, sentence: Sentence, start: int, end: int = 1 << 20) -> Tagged:
        """Return the words and tags between two places in a sentence's text."""
        tokens, places = self.tokens, (sentence.offset + start, sentence.offset + end)
        at = slice(
            *sentence.start + tokens.offset[sentence.start : sentence.end].searchsorted(places)
        )
        pairs = zip(tokens.word[at].tolist(), tokens.tag[at].tolist(), strict=True)
        return [(tokens.vocabulary[word], TAGS[tag]) for word, tag in pairs]

    def marks(self, words: str) -> Array:
        """Mark the tokens that are any of these words."""
        return column(frozenset(words.split()).__contains__, self.lower)[self.tokens.word]
