"""Editing the tag pattern, with its matches marked in real sentences."""

import re
from collections import Counter
from functools import partial
from itertools import groupby

import ipywidgets as w
import numpy as np
import pandas as pd

from termlab.arrays import Array, ranges, run_starts
from termlab.candidates import Mentions, TagPattern
from termlab.corpus import Corpus, Document, Source
from termlab.display import escape
from termlab.errors import TermlabError
from termlab.languages import get_language
from termlab.projects import Project, as_project
from termlab.ranking import extract
from termlab.tokens import TAG, TAGS, Tokens, tag_documents
from termlab.widgets import fragments
from termlab.widgets.controls import Panel, button, columns, row, text_box
from termlab.widgets.fragments import Bar
from termlab.widgets.paging import Table

SAMPLE_CHARACTERS = 200_000
LONGEST_SENTENCE = 60
EASY_SENTENCE = range(6, 31)
COMMONEST = 10
EXCLUDED_WORDS = re.compile(r"=\(\?![^<>]*")
ALTERNATIVE = re.compile(r"(?:<[^<>]*>|\([^()]*\)|[^|])+")
OWN_PATTERN = (
    "This is the outline of termlab's own pattern. The full one also passes over stray letters "
    "and vague adjectives such as “other”."
)
LEGEND = (
    "| means “or”, ? “perhaps”, * “any number” and + “one or more”. <ADP=of> also names the word. "
    f"The tags are {' '.join(sorted(TAGS))}: ADP is a preposition, DET an article, PROPN a name."
)
STARTS = {
    "Nouns": "<NOUN|PROPN>+",
    "Adjectives and nouns": "<ADJ|NOUN|PROPN>*<NOUN|PROPN>",
    "With a preposition": "<ADJ>*<NOUN|PROPN>+(<ADP><DET>?<ADJ>*<NOUN|PROPN>+)?",
    "Verb and object": "<VERB><DET>?<ADJ>*<NOUN>+",
}


class PatternEditor(Panel):
    """Try a tag pattern on a sample of the corpus.

    `pattern` is the last one that matched, or None for the language's own. Given a project, it
    is saved there.
    """

    def __init__(
        self, corpus: Project | Source, pattern: str | None = None, *, tagger: object = None
    ) -> None:
        super().__init__()
        self.project = as_project(corpus, settings={"pattern": pattern, "tagger": tagger})
        self.box = text_box("Tag pattern (Enter applies it)", self.pattern or "", "termlab's own")
        self.box.add_class("tl-code")
        self.on(self.box, do=self._apply, label="Matching")
        starts = row(*map(button, ["termlab's own", "Its outline", *STARTS]))
        for start in starts.children:
            self.on(start, do=partial(self._start_from, start.description))
        self.summary, self.commonest, self.sentences = w.HTML(), w.HTML(), Table(3)
        both = columns(self.sentences, self.commonest).add_class("tl-aside")
        legend = w.HTML(fragments.note(LEGEND))
        self.show(row(self.box), starts, self.status, self.summary, both, legend)
        self.follow(self.project, self._load, "Tagging")

    @property
    def pattern(self) -> str | None:
        return self.project.settings.get("pattern")

    def static(self) -> str:
        sides = self.sentences.static(20), self.commonest.value
        both = fragments.div("columns tl-aside", (fragments.div("stack", [one]) for one in sides))
        return self.summary.value + both + fragments.note(LEGEND)

    def _load(self) -> None:
        corpus, tagger = self.project.text, self.project.settings.get("tagger")
        self._language = get_language(corpus.lang)
        self._tokens = tag_documents(_sample(corpus), self._language, tagger)
        self._draw(self._match(self.pattern))

    def _start_from(self, name: str) -> None:
        own = {"Its outline": outline(self._language.pattern).replace("\n", " ")}
        self.box.value = (own | STARTS).get(name, "")

    def _apply(self) -> None:
        pattern = self.box.value.strip() or None
        try:
            matches = self._match(pattern)
            if not matches.phrases:  # in the sample; this fails if the whole corpus has none either
                extract(self.project.text, measure="frequency", pattern=pattern)
        except TermlabError as error:
            raise TermlabError(f"{error}. The last pattern stays in use.") from error
        self.project.save(settings={"pattern": pattern})
        self._draw(matches)

    def _match(self, pattern: str | None) -> "Matches":
        return Matches(self._tokens, TagPattern(pattern or self._language.pattern))

    def _draw(self, matches: "Matches") -> None:
        figures = {
            "words tried": int(self._tokens.is_word.sum()),
            "longest matches": matches.phrases.total(),
            "distinct": len(matches.phrases),
        }
        in_use = f"<pre>{escape(self.pattern or outline(self._language.pattern))}</pre>"
        own = fragments.note(OWN_PATTERN * (not self.pattern))
        self.summary.value = fragments.div("stack", [in_use, own, fragments.stats(figures)])
        top = [Bar(text, n, f"{n:,}") for text, n in matches.phrases.most_common(COMMONEST)]
        self.commonest.value = fragments.heading("Commonest matches") + fragments.bars(top)
        self.sentences.fill(pd.DataFrame({"sentence": matches.texts}, dtype=str), matches.marked)


class Matches:
    """The sentences that hold a match, easy ones first, and how often each phrase matches."""

    def __init__(self, tokens: Tokens, pattern: TagPattern) -> None:
        mentions = Mentions.from_grid(pattern.match(tokens))
        start, end = mentions.start[mentions.independent], mentions.end[mentions.independent]
        self._tags = tokens.tag
        self._words = np.array(tokens.vocabulary, object)[tokens.word]
        is_marked, goes_on = np.zeros((2, len(tokens)), bool)
        is_marked[ranges(start, end - start)] = goes_on[ranges(start + 1, end - start - 1)] = True
        self._mark = np.cumsum(~goes_on) * is_marked  # matches that overlap share a number
        self.phrases = Counter(phrase.lower() for phrase in self._join(start, end))

        first = np.flatnonzero(run_starts(tokens.sentence))
        stop = np.append(first[1:], [len(tokens)])
        has_match = np.logical_or.reduceat(is_marked, first)
        has_verb = np.logical_or.reduceat(tokens.tag == TAG["VERB"], first)
        is_easy = has_verb & np.isin(stop - first, EASY_SENTENCE) & (self._words[stop - 1] == ".")
        shown = np.append(np.flatnonzero(has_match & is_easy), np.flatnonzero(has_match & ~is_easy))
        self._first, self._stop = first[shown], np.minimum(stop, first + LONGEST_SENTENCE)[shown]
        self.texts = self._join(self._first, self._stop)

    def marked(self, at: int) -> str:
        """Return the HTML of a sentence, with its matches marked and each word above its tag."""
        parts = []
        for mark, run in groupby(range(self._first[at], self._stop[at]), self._mark.item):
            words = "".join(
                f"<span>{escape(self._words[n])} <small>{TAGS[self._tags[n]]}</small></span>"
                for n in run
            )
            parts.append(f"<mark>{words}</mark>" if mark else words)
        return fragments.div("tagged", parts)

    def _join(self, start: Array, end: Array) -> list[str]:
        return [" ".join(self._words[a:b]) for a, b in zip(start, end, strict=True)]


def outline(pattern: str) -> str:
    """Drop a pattern's lists of excluded words, and give each alternative a line.

    >>> print(outline("<ADJ=(?!(?:other|such)$).+>?<NOUN|PROPN>|<NOUN><ADP=of|for><NOUN>"))
    <ADJ>?<NOUN|PROPN>
    | <NOUN><ADP=of|for><NOUN>
    """
    return "\n| ".join(ALTERNATIVE.findall(EXCLUDED_WORDS.sub("", pattern)))


def _sample(corpus: Corpus) -> list[Document]:
    """Take the beginnings of documents from all over the corpus, so that a try is quick."""
    total = sum(len(document.text) for document in corpus)
    if total <= SAMPLE_CHARACTERS:
        return corpus.documents
    documents = corpus.documents[:: len(corpus) // 200 + 1]
    share = SAMPLE_CHARACTERS // len(documents)
    return [
        one._replace(
            text=one.text[:share].rsplit(" ", 1)[0],
            tagged=tuple(word for word in one.tagged if word.offset < share),
        )
        for one in documents
    ]
