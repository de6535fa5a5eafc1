"""What termbases and term lists call their fields and values, and where each belongs."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from termlab.corpus import find_language_tag
from termlab.termbase.concepts import UNNAMED_TARGET, Concept, Term
from termlab.termbase.entry import as_text

NAMES = {
    "term": "term, terms, terme, termes, termen, begriff, begriffe, benennung, bezeichnung, "
    "terminus, fachbegriff, término, source term, t term, pilot, term pilot",
    # These have the terms only if no column says "term".
    "word": "item, candidate, candidates, keyword, keywords, keyphrase, keyphrases, phrase, "
    "phrases, word, words, wort, mot, woord, lemma, key, concept, use, do, source text, "
    "source language, ausgangssprache",
    "translation": "translation, target, target term, übersetzung, traduction, vertaling, "
    "target text, target language, zielsprache",
    "preferred": "preferred, preferred term, accepted, approved, approved term, correct, "
    "recommended, vorzugsbenennung",
    "instead": "instead, use instead, replacement, replace with",
    "synonyms": "synonym, synonyms, synonyme, synonymes, synoniem, synoniemen, admitted",
    "abbreviation": "abbreviation, abbreviations, acronym, abkürzung, abréviation, afkorting",
    "forbidden": "forbidden, forbidden term, forbidden terms, rejected, deprecated, avoid, "
    "incorrect, incorrect forms, do not use, don t use, don t, not allowed, not recommended, "
    "deprecated term, deprecated terms, obsolete, banned, verboten, unzulässig, negativbenennung, "
    "interdit, à éviter, verboden",
    "language": "language, lang, locale, language code, l code, sprache, langue, taal",
    "id": "id, cid, concept id, entry id, e id, iate id",
    "status": "status, statut, term status, usage status, administrative status, usage, use it, "
    "allowed, normative authorization, t evaluation, evaluation, verwendung",
    "flags": "term info, flags",
    "definition": "definition, definitions, def, description, meaning, explanation, définition, "
    "definitie, beschreibung, bedeutung, erklärung, omschrijving",
    "note": "note, notes, comment, comments, remark, remarks, usage note, entry note, term note, "
    "t comment, anmerkung, bemerkung, kommentar, remarque, commentaire, opmerking",
    "example": "example, context, term example, beispiel, kontext, exemple, contexte, voorbeeld",
    "pos": "pos, part of speech, wortart, woordsoort, catégorie grammaticale",
    "kind": "kind, term type, t type",
    "subject": "subject, subject field, domain, entry subject, e domains, fachgebiet, domaine",
    "long form": "long form, full form, expansion, langform",
    "label": "label, category, class, type",
    "rank": "rank, rang",
    "score": "score, spec, specificity, domain specificity, keyness, termhood, weight",
    "frequency": "frequency, freq, count, occurrences, nb occurrences, häufigkeit, fréquence",
    **{name: name for name in ("forms", "selected", "documents", "source", "confidence",
                               "inconsistent", "alternatives", "synonym of")},
}  # fmt: skip
ROLE_OF = {name: role for role, names in NAMES.items() for name in names.split(", ")}
FIGURES = {"rank", "score", "frequency", "documents", "forms", "selected", "confidence",
           "inconsistent", "alternatives", "label", "number", "translation", "synonym of",
           "long form"}  # fmt: skip
"""The fields that a term has from a ranking."""
YES = {"yes", "y", "true", "x", "1", "ja", "wahr", "oui", "vrai", "waar"}
NO = {"no", "n", "false", "0", "0.0", "nein", "falsch", "non", "faux", "nee", "onwaar"}
ADMITTED = "admi[st]|allow|permit|accept|caution|toler|zugelassen|zulässig|erlaubt|autoris|toegest"
PREFERRED = "prefer|approv|recomm|standard|vorzug|bevorzugt|freigegeben|empfohlen|privil|voorkeur"
STATUS_PATTERNS = {
    "forbidden": "deprec|supersed|obsol|outdated|forbid|prohib|reject|avoid|banned|incorrect|"
    "wrong|unapprov|disallow|discourag|non ?term|verbot|veraltet|abgelehnt|gesperrt|unzul|"
    "interdit|deconseil|rejet|eviter|verbod|verouderd|afgekeurd|afgeraden|"
    f"(not|don t|never|nicht|non|ne pas|niet) (to be )?(use|verwend|utilis|gebruik|{ADMITTED}|"
    f"{PREFERRED}|ok|valid$)",
    "admitted": f"{ADMITTED}|^(ok|okay|valid|confirmed)$",
    "preferred": PREFERRED,
}
POS_TAGS = {"noun": "NOUN", "n": "NOUN", "substantiv": "NOUN", "nom": "NOUN", "propn": "PROPN",
            "proper noun": "PROPN", "verb": "VERB", "v": "VERB", "verbe": "VERB", "adj": "ADJ",
            "adjective": "ADJ", "adjektiv": "ADJ", "adjectif": "ADJ", "adverb": "ADV", "adv": "ADV",
            "other": "X", "x": "X"}  # fmt: skip
KINDS = {"term": "term", "full form": "term", "name": "name", "identifier": "identifier",
         **dict.fromkeys(("abbreviation", "abbrev", "acronym", "initialism"), "abbreviation"),
         }  # fmt: skip
REMARK_KEYS = "|".join([*FIGURES, "kind", "pos", "status", "definition"])
REMARK_START = re.compile(rf"({REMARK_KEYS}): ")
REMARK_FIELD = re.compile(rf"(?:^|; )({REMARK_KEYS}|source|note|example(?: translation)?): ")


@lru_cache(4096)
def plain(name: str) -> str:
    """Return a name as words in lower case.

    >>> plain("partOfSpeech"), plain("Term_Info")
    ('part of speech', 'term info')
    """
    name = re.sub("(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return " ".join(re.findall(r"[^\W_]+", name.lower()))


@lru_cache(4096)
def read_name(name: str) -> tuple[str, str]:
    """Return the role and the language that a column's name gives. Either may be empty.

    >>> read_name("English (UK)"), read_name("German_Def"), read_name("rejected [reason]")
    (('term', 'en-GB'), ('definition', 'de'), ('forbidden', ''))
    """
    name = name.removeprefix(">>L<<")  # MultiTerm's mark of a language
    words = plain(name).split()
    if role := ROLE_OF.get(" ".join(words)):
        return role, ""
    if not 0 < len(words) < 7 or words in (["no"], ["nr"]):
        return "", ""
    if tag := find_language_tag(name):
        return "term", tag
    for cut in range(1, len(words)):
        for field, language in (words[:cut], words[cut:]), (words[cut:], words[:cut]):
            if role := ROLE_OF.get(" ".join(field)):
                if language in (["translation"], ["target"]):
                    return role, UNNAMED_TARGET
                if language not in (["no"], ["id"]) and (
                    tag := find_language_tag("-".join(language))
                ):
                    return "term" if role in ("word", "translation") else role, tag
    if found := re.fullmatch(r"(.+?) ?(?:\((.+)\)|\[.+\]|;.+| \d)", name):
        return read_name(found[1])[0], find_language_tag(found[2] or "") or read_name(found[1])[1]
    return "", ""


@lru_cache(4096)
def read_status(text: str) -> str:
    """Return one of `STATUSES`, or "" for a word that is none.

    >>> [read_status(one) for one in ("supersededTerm-admn-sts", "Not recommended", "yes", "new")]
    ['forbidden', 'forbidden', 'preferred', '']
    >>> [read_status(one) for one in ("OK", "not OK", "to be confirmed")]
    ['admitted', 'forbidden', '']
    """
    words = plain(text)
    if words.isalpha() and words != "x" and words in YES | NO:
        return "preferred" if words in YES else "forbidden"
    words = words.replace("é", "e")
    patterns = STATUS_PATTERNS.items()
    return next((status for status, one in patterns if re.search(rf"\b({one})", words)), "")


def store_field(
    concept: Concept, terms: list[Term], name: str, value: str, lang: str = "", *, own: bool = True
) -> None:
    """Store a field of these terms. Unless it is their `own`, a note belongs to the concept.

    What is stored first stays, so give a term's fields before its language's and its concept's.
    """
    role, first = _role_of_field(name), terms[0]
    if role in FIGURES:
        first.figures.setdefault(role, value)
        return
    holder, value = first if own else concept, unicodedata.normalize("NFC", value)
    if role == "definition":
        concept.definitions[lang] = joined(concept.definitions.get(lang, ""), as_text(value), " ")
    elif role == "note" and REMARK_START.match(value):
        _, *parts = REMARK_FIELD.split(value)
        for key, text in zip(parts[::2], parts[1::2], strict=True):
            store_field(concept, [first], key, text, lang)
    elif role == "note":
        holder.note = joined(holder.note, value)
    elif role == "subject":
        concept.fields.setdefault(role, value)
    elif role == "source" and own:
        first.source = joined(first.source, value)
    elif not _set_attribute(terms, role, value):
        key = {"source": role, "status": "other status", "kind": "other kind"}
        name = key.get(role, name)
        holder.fields[name] = joined(holder.fields.get(name, ""), value)


@lru_cache(4096)
def _role_of_field(name: str) -> str:
    return name if name in FIGURES else ROLE_OF.get(plain(name), "")


def _set_attribute(terms: list[Term], role: str, value: str) -> bool:
    """Set the terms' status, part of speech, kind or example, and return whether it was one."""
    first = terms[0]
    if role == "status" and (status := read_status(value)):
        for term in terms:
            term.status = term.status or status
    elif role in ("forbidden", "preferred") and value.lower() in YES | NO:
        first.status = role if value.lower() in YES and not first.is_forbidden else first.status
    elif role == "pos":
        word, _, rest = value.partition(";")
        for term in terms:
            term.pos = term.pos or POS_TAGS.get(plain(word), "")
        first.note = joined(first.note, rest.strip() if plain(word) in POS_TAGS else value)
    elif role == "flags":  # memoQ's, such as CasePermissive;HalfPrefix;NonTerm
        flags = list(map(plain, value.split(";")))
        first.status = "forbidden" if "non term" in flags else first.status
        first.pos = next(filter(None, map(POS_TAGS.get, flags)), first.pos)
    elif role == "kind" and plain(value) in KINDS:
        first.kind = KINDS[plain(value)]
    elif role == "example":
        first.example = joined(first.example, value, " ")
    else:
        return False
    return True


def joined(old: str, new: str, separator: str = "; ") -> str:
    return f"{old}{separator}{new}" if old and new and new != old else old or new


def remark(fields: Mapping[str, str]) -> str:
    """Put into one note the fields that a format has no place for. `store_field` reads it back.

    >>> remark({"rank": "3", "forms": "rotor | rotors"})
    'rank: 3; forms: rotor | rotors'
    """
    return "; ".join(map(": ".join, fields.items()))
