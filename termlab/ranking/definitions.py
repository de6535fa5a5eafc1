"""The passages in which a corpus defines its terms. None is better than a wrong one."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from termlab.arrays import Array
from termlab.candidates import Counts, TermIndex
from termlab.ranking.outline import HEAD_TOKENS, Outline, Sentence
from termlab.ranking.variants import abbreviation_rows, once_per_corpus
from termlab.ranking.wording import QUOTE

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

SUBITEMS = re.compile(r"(?:\n(?:\(?[a-z]{1,3}[.)]|[-–—•]) .*)+|(?:\n\(?\d+[.)] .*)+")
NOUNS = {"NOUN", "PROPN"}
FUNCTION_TAGS = {"ADP", "ADV", "AUX", "CCONJ", "PRON", "SCONJ"}

NOUN_PHRASE = re.compile("[^NF]*N[^F,.R]*+(?!F)")
"""In the letters of an `Outline`: a noun, and no main verb up to a mark or relative clause."""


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


class Reader(Outline):
    """Reads the sentences that may define."""

    def definitions(self) -> Iterator[Definition]:
        """Yield those in prose, and the entries of lists that are announced or long enough."""
        lists: list[list[Definition]] = [[]]
        last, heading, is_announced = self.sentence(0), None, False
        for number, has_cue, stands_alone in self.likely_sentences():
            if not (stands_alone or is_announced or lists[-1]):
                continue
            sentence = self.sentence(number)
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
        predicate = self.span(sentence, match.end()) if match else range(0)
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
        body, words = head, self.span(head, match.end())
        if not words and head.end < len(self.tokens):
            body = self.sentence(head.number + 1)
            is_too_long = body.end - body.start >= LONGEST_GLOSS and not head.is_numbered
            words = range(0) if is_too_long else self.span(body, 0)
        if is_announced and match.re is rules.quoted_entry and head.is_numbered:
            return self.passage(match["term"], head, head, Evidence.ANNOUNCED)
        if not NOUN_PHRASE.match(self.outline_of(words)) or self.is_order(words):
            return None
        if body is not head and not self.explains_heading(head, body, words):
            return None
        has_article = self.tag(words[0]) == "DET"
        is_whole = len(words) > FEWEST_WORDS and (body.text[-1] in ".;," or has_article)
        if is_announced and (not body.is_heading or body is head or is_whole):
            evidence = Evidence.ANNOUNCED
        elif body.is_heading > is_whole or not (
            self.is_verbless(words) and self.is_term(head, match)
        ):
            return None
        elif not is_whole or not self.says_what(words):
            evidence = Evidence.BESIDE_OTHERS
        else:  # "X: a ... that ..." is "X is a ..." in all but the verb
            stands_alone = has_article and rules.relative.search(body.text)
            evidence = Evidence.COPULA if stands_alone else Evidence.LISTED
        return self.passage(match["term"], head, body, evidence)

    def is_order(self, words: range) -> bool:
        """Tell "Get the release" and "You need a key" from "Moving the axis" and "Marks a node"."""
        word, tag = self.word(words[0]), self.tag(words[0])
        has_object = tag == "VERB" and self.tag(words[1]) == "DET" and not word.endswith("s")
        return tag in ("AUX", "PRON") or (has_object and not self.rules.gerund.fullmatch(word))

    def explains_heading(self, head: Sentence, body: Sentence, words: range) -> bool:
        """Tell a glossary's text from the first sentence of a section, and from the next entry."""
        is_entry = body.is_numbered or ":" in map(self.word, words[:HEAD_TOKENS])
        is_legal = head.is_numbered and body.text[0].islower()
        is_next = body.document == head.document and not is_entry
        return is_next and (is_legal or (len(words) < LONGEST_GLOSS and self.is_verbless(words)))

    def is_term(self, sentence: Sentence, match: re.Match[str]) -> bool:
        """Tell a term from a clause, and from a remark's subject such as "the best option"."""
        rules, term = self.rules, match["term"]
        if re.search(QUOTE, sentence.text[match.end("term") :][:2]):
            return True
        words = self.span(sentence, *match.span("term"))
        tags = list(map(self.tag, words))
        if rules.no_term.search(term) or rules.opinion.search(term):
            return False
        if tags in (["VERB"], ["X"]):
            return tags == ["X"] or term.endswith(("ing", "en"))
        has_complement = tags[:2] in (["NOUN", "ADP"], ["NOUN", "DET"])  # "the result of the test"
        if has_complement and rules.label.match(term):
            return False
        is_phrase = not NOUNS.isdisjoint(tags) and FUNCTION_TAGS.isdisjoint([tags[0], tags[-1]])
        return is_phrase and "F" not in self.outline_of(words)

    def says_what(self, words: range) -> bool:
        """Tell whether the words after "X is" are a kind of thing, and no remark on X."""
        rules, phrase = self.rules, NOUN_PHRASE.match(self.outline_of(words))
        if len(words) <= FEWEST_WORDS or not phrase:
            return False
        noun = phrase[0].index("N")
        tags = list(map(self.tag, words[: noun + 1]))
        opening = " ".join(map(self.word, words[: noun + 2]))
        if rules.wording.verb_last and self.tag(words[phrase.end() - 1]) in ("ADJ", "ADV", "VERB"):
            return False
        is_kind = tags[0] == "DET" or (tags[0] in ("NOUN", "ADJ") and set(tags[:-1]) <= {"ADJ"})
        return is_kind and not rules.opinion.search(opening) and not rules.pronoun.search(opening)

    def is_verbless(self, words: range) -> bool:
        """Tell whether each finite verb belongs to a relative clause, as in a glossary."""
        outline, openers = self.outline_of(words), "RS," if self.rules.wording.verb_last else "RS"
        open_clauses = accumulate((letter in openers) - (letter == "F") for letter in outline)
        return "F" not in outline or (",F" not in outline and min(open_clauses) >= 0)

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
