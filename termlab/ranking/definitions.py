"""The passages in which a corpus defines its terms. None is better than a wrong one."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import accumulate, compress
from typing import NamedTuple

import numpy as np

from termlab.arrays import Array, column, count_marked, run_starts, shifted
from termlab.candidates import Counts, TermIndex
from termlab.ranking.variants import abbreviation_rows, once_per_corpus
from termlab.ranking.wording import ENGLISH, WORDINGS, any_of
from termlab.tokens import TAG, TAGS, has_tag

HEAD_TOKENS = 14
"""A defined term, with its number, article and quotation marks, ends within so many tokens."""
MARKER_TOKENS = 5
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

NOUN_PHRASE = re.compile("[^NF]*N[^F,.R]*+(?!F)")
"""In the letters of `Reader.outline`: a noun, and no main verb up to a mark or relative clause."""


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
        self.gerund, self.participle = rule(wording.gerund), rule(wording.participle)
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
        self.letters = self.outline()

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

    def outline(self) -> bytes:
        """Return a letter for each token: N for a noun, F for a verb that could be a main one,
        R for a relative word, S for a subordinator, and "," or "." for a mark."""
        rules, tokens, tag = self.rules, self.tokens, self.tokens.tag
        is_verb = has_tag(tag, "AUX VERB") & ~shifted(has_tag(tag, "PART ADP DET AUX CCONJ"), -1)
        is_participle = self.matching(rules.participle, is_verb) & (shifted(tag, 1) != TAG["DET"])
        is_noun, letters = has_tag(tag, "NOUN PROPN"), np.full(len(tokens), b"-")
        for letter, marked in {
            "S": tag == TAG["SCONJ"],
            "R": self.matching(rules.relative, ~is_noun),
            "F": is_verb & ~is_participle & ~self.matching(rules.gerund, is_verb),
            "N": is_noun,
            ",": self.marks(","),
            ".": self.marks("; : ."),
        }.items():
            letters[np.flatnonzero(marked)] = letter
        return letters.tobytes()

    def likely_sentences(self) -> Iterator[tuple[int, bool, bool]]:
        """Yield the headings, and the sentences with a cue or an early "is a", colon or quote.

        With each one's number go whether it has a cue, and whether it may define outside a list.
        """
        wording, first, size = self.rules.wording, self.bounds[:-1], np.diff(self.bounds)
        tag, letter = self.tokens.tag, np.frombuffer(self.letters, "S1").view(np.uint8)

        def earliest(marked: Array) -> Array:
            at = np.flatnonzero(np.append(marked, True))
            place = at[at.searchsorted(first)] - first
            return np.where(place < size, place, np.inf)

        is_separator, is_quote = self.marks(": - – — ="), self.marks("° \" ' « » „ “ ‘")
        has_cue, quote = earliest(self.marks(wording.cues)) < size, earliest(is_quote)
        is_entry = earliest(is_separator) <= HEAD_TOKENS
        is_a = earliest(self.marks(wording.copula) & shifted(has_tag(tag, "DET NOUN ADJ"), 1))
        is_heading = (size <= HEAD_TOKENS) & ~self.marks(". ? !")[first + size - 1]
        at = np.flatnonzero(has_cue | is_entry | is_heading | (np.fmin(is_a, quote) <= HEAD_TOKENS))

        is_main_verb = (letter == ord("F")) & ~shifted(is_separator, -1)
        is_main_verb[first] = False
        clause = earliest((letter == ord("R")) | (letter == ord("S")) | (letter == ord(",")))
        is_gloss = (clause <= earliest(is_main_verb)) & (earliest(letter == ord("N")) < size)
        is_whole = ~is_heading | (tag[first] == TAG["DET"]) | self.marks("; , :")[first + size - 1]
        stands_alone = has_cue | (quote < MARKER_TOKENS) | (is_entry & is_gloss)
        stands_alone |= (is_a <= HEAD_TOKENS) & (tag[first] != TAG["PRON"])
        stands_alone |= is_heading & shifted(is_gloss & is_whole, 1)
        return zip(at.tolist(), has_cue[at].tolist(), stands_alone[at].tolist(), strict=True)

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

    def sentence(self, number: int) -> Sentence:
        tokens, (start, end) = self.tokens, self.bounds[number : number + 2].tolist()
        document, offset = tokens.document.item(start), tokens.offset.item(start)
        whole = self.documents[document].text[offset : tokens.end.item(end - 1)]
        text = MARKER.sub("", whole, count=1) or whole
        offset += len(whole) - len(text)
        return Sentence(number, document, start, end, offset, text, is_numbered=text != whole)

    def span(self, sentence: Sentence, start: int, end: int = 1 << 20) -> range:
        """Return the tokens between two places in a sentence's text."""
        offsets, bounds = self.tokens.offset.data, (sentence.start, sentence.end)
        return range(*(bisect_left(offsets, sentence.offset + at, *bounds) for at in (start, end)))

    def outline_of(self, words: range) -> str:
        """A phrase's first word is never its main verb."""
        outline = self.letters[words.start : words.stop].decode()
        return outline[:1].replace("F", "-") + outline[1:]

    def word(self, token: int) -> str:
        return self.tokens.vocabulary[self.tokens.word.item(token)]

    def tag(self, token: int) -> str:
        return TAGS[self.tokens.tag.item(token)]

    def marks(self, words: str) -> Array:
        """Mark the tokens that are any of these words."""
        return column(frozenset(words.split()).__contains__, self.lower).take(self.tokens.word)

    def matching(self, rule: re.Pattern[str], among: Array) -> Array:
        """Mark those of the marked tokens that match."""
        matches = count_marked(self.tokens.word, among, len(self.lower)) > 0
        matches[matches] = column(rule.fullmatch, list(compress(self.lower, matches.tolist())))
        return among & matches.take(self.tokens.word)
