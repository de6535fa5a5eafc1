"""How each language words a definition, as regular expressions. TERM stands for the term."""

import re
from functools import cache
from typing import NamedTuple

QUOTE = r"""["'«»„“”‘’]"""
WORD = r"""[^\s"'«»„“”‘’,:;()=–—]+(?:'\w+)?"""
TERM = rf"(?:{QUOTE} ?)?(?P<term>{WORD}(?: {WORD}){{,7}}?)(?: ?{QUOTE})?(?: \([^()]{{1,80}}\))?"
ALIAS = r"(?:,? (?:or|also|oder|auch|ou|aussi|ook) [^,]{1,60},)?"
NUMBERED = r"(?:^| )[\d.]+$|^(?:article|artikel|§) \S*\d"


def any_of(words: str) -> str:
    """Return an expression for any of these whole words, in which "_" is a space."""
    return rf"\b(?:{'|'.join(words.split()).replace('_', ' ')})\b"


class Wording(NamedTuple):
    article: str
    """What may stand before the term, with its space."""
    states: tuple[str, ...]
    """Sentences that say outright that they define: "X means ..."."""
    names: tuple[str, ...]
    """Sentences that end by naming what they describe: "... is called X"."""
    announces: str
    """What a list of definitions follows."""
    cues: str
    """Each match of the three above holds one of these words. They only save time."""
    copula: str
    relative: str
    """Starts a clause inside a noun phrase."""
    gerund: str
    """A present participle or an infinitive."""
    participle: str
    opinion: str
    """Shows a remark on the term, and not its meaning: "X is a good ..."."""
    label: str
    """A noun that introduces a remark: "Note: ...", "The result is a ..."."""
    pronoun: str
    """A word whose meaning lies in another sentence."""
    verb_last: bool = False
    """The main clause may end in its verb, so that "X ist die Y ..." need not be about Y."""


ENGLISH = Wording(
    article=r"(?:the (?:term|word|expression)|an?|the) ",
    states=(
        r"(?:(?:for (?:the )?purposes? of|in|as used in) this [\w ]+, )?TERM(?: of the [\w ]+?)?,? "
        r"(?:means(?! (?:that|you|it|there|we|of|for|to|by)\b| the \w+ (?:is|are|will|can)\b)"
        r"|shall mean|refers? to|(?:is|are|can be) defined as|denotes|stands for|is short for)\b",
        r"by TERM,? we mean\b",
    ),
    names=(r".{30,} (?:is|are) (?:often |commonly )?(?:called|known as|termed) TERM\.$",),
    announces=r"\b(?:definitions?|glossary|terminology|key terms)\b",
    cues="""means mean refer refers defined denotes stands short called known termed definition
        definitions glossary terminology terms""",
    copula="is are",
    relative=any_of("that which who whom whose where when whereby how what if"),
    gerund=".*ing",
    participle=".*(?:ed|en|wn)|made|held|set|built|kept|sent|paid|sold|found|put|cut|spent",
    opinion=any_of(r"""
        also another bad best better big common crucial different easy easier excellent fairly few
        (?!t|r|int|requ|inv|harv|dig)\w{3,}est good great helpful important just least little main
        even more most must nice no not only other perfect popular possible predominant pretty quite
        same serious several similar some too typical useful usual very vital
        (?:an?|the)_(?:bit|causes?|chief|critical|essential|examples?|first|ideal|indicator|key)(?!_that)
        (?:an?|the)_(?:leading|lot|major|matter|one|primary|problem|(?:risk_)?factor|significant)
    """),
    label=any_of("""
        (?:dis)?advantages? aims? alternatives? answer approach attention benefits? cases? catch
        caution challenges? conclusion consequences? danger default differences? downsides?
        drawbacks? examples? exceptions? figure first focus following goals? hint idea issues?
        notes? objectives? options? outcomes? problems? purposes? question reasons? remark results?
        second see solutions? steps? summary things? tips? trick use warning ways?
    """),
    pronoun=any_of(r"this these those it its they their such here there s?he we our you your each"),
)

GERMAN = Wording(
    article=r"(?:de[rm] (?:begriff|ausdruck)|eine?|der|die|das) ",
    states=(
        r"TERM (?:bezeichnet (?!man|werden|wird)|bezeichnen|bedeutet(?!,| nicht| das\b)"
        r"|(?:ist|wird) definiert als|im sinne? (?:diese[rs]|des|der) [^,]{,50}?\b(?:ist|sind))\b",
        r"unter (?:eine[mr] )?TERM (?:versteht man|verstehen wir|(?:wird|werden|ist|sind) .* "
        r"verst(?:and|eh)en)",
        r"als TERM (?:bezeichnet man|(?:gilt|gelten)(?!.* (?:auch|nicht)\b)|werden .* bezeichnet"
        r"|wird .* bezeichnet)\b",
    ),
    names=(
        r".{30,} (?:nennt man|nennen wir|bezeichnet man als|bezeichnen wir als) TERM\.$",
        r".{30,} (?:wird|werden) (?:als )?TERM (?:bezeichnet|genannt)\.$",
    ),
    announces=r"\b(?:begriffsbestimmung(?:en)?|begriffe|definition(?:en)?|glossar)\b"
    r"|^im sinne? diese[rs] .*(?:ist|sind|ausdruck|bedeute[nt]):?$",
    cues="""bezeichnet bezeichnen bedeutet definiert sinn sinne versteht verstehen verstanden gilt
        gelten nennt nennen genannt begriffsbestimmung begriffsbestimmungen begriffe definition
        definitionen glossar""",
    copula="ist sind",
    relative=any_of("dass wenn"),
    gerund=".*ende?",
    participle=r".*ge\w+(?:t|en)\w*|.*(?:te[nrs]?|ene)",
    opinion=any_of(r"""
        aber also andere\w* auch besser\w* dabei daher dann deshalb einzige\w* gängige\w* gleiche\w*
        gute\w* häufig\w* ideal\w* jedoch kein\w* nicht noch nur problem sehr so
        (?-i:[a-zäöü]{2,}sten?) typische\w* weitere\w* wesentliche\w* wichtig\w* zu
    """),
    label=any_of(r"""
        abbildung achtung alternative anmerkung antwort aufgaben? ausnahmen? \w*beispiele? ergebnis
        folge frage gegenteil gegenstand grund grundlage hinweis idee lösung lösungsweg
        maßstab merke möglichkeit nachteile? problem quelle schritt siehe tipp unterschied ursache
        voraussetzung(?:en)? vorsicht vorteile? warnung ziel zweck
    """),
    pronoun=any_of(r"dies diese[mnrs]? es sie er hier solche\w* wir ihre?\w? seine?\w? ^de[mn]"),
    verb_last=True,
)

FRENCH = Wording(
    article=r"(?:(?:le (?:terme|mot)|une?|les?|la|des) |l'(?:expression )?)",
    states=(
        r"(?!l[ea]s? (?!terme|mot)|l'(?!expression)|chaque)TERM,? désigne(?:nt)?\b",  # or appoints
        r"TERM,? (?:signifie(?! qu)|s'entend(?:ent)?(?! comme)|se définit"
        r"|(?:est|sont) défini\w* comme)\b",
        r"(?:.*, )?(?:on entend par|on appelle|(?:est|sont) considérée?s? comme) "
        r"TERM(?= ?[,:]| (?:une?|les?|la|tout\w*) | l')",
        r"par TERM,? (?:on entend|il faut entendre)",
    ),
    names=(r".{30,} (?:(?:est|sont) (?:appelé|dénommé)e?s?|s'appellen?t?) TERM\.$",),
    announces=r"\b(?:définitions?|glossaire|lexique|terminologie|entend par|considérés comme)\b",
    cues="""désigne désignent signifie entend entendent entendre définit défini définie définis
        définies appelle appellent appelé appelée appelés appelées dénommé dénommée dénommés
        dénommées comme définition définitions glossaire lexique terminologie""",
    copula="est sont",
    relative=any_of(r"qui que qu dont où (?:le|la|les|au|du)quel\w* lorsqu\w* si"),
    gerund=".*(?:ant|er|ir|re)",
    participle=".*(?:ée?s?|ie?s?|ue?s?|ises?|ites?|erte?s?)",
    opinion=any_of(r"""
        aussi autres? bons? bonnes? donc également essentiel\w* excellent\w* important\w* l'une?
        meilleur\w* mêmes? pas peu plus premi\w+ principale? problème responsables?_d\w+ seule?s?
        suivante?s? très
    """),
    label=any_of("""
        astuce attention avantages? avertissement but cas conseil différence exceptions? exemples?
        figure idée inconvénients? nota note objectifs? problème question raisons? remarque réponse
        résultats? solution étape voir
    """),
    pronoun=any_of("ce[st]? ceci cela cette celle celui ledit ladite ils? elles? ici nous vous je"),
)

DUTCH = Wording(
    article=r"(?:de term|het begrip|een|de|het) ",
    states=(
        r"TERM (?:betekent(?! dat| niet| ook)|staat voor|(?:is|wordt) gedefinieerd als)\b",
        r"(?:.* )?verstaan onder TERM(?=[,:]| (?:een|de|het) )",
        r"(?:.* wordt )?onder TERM (?:(?:wordt|worden) (?!mede|niet)[^:]*)?verstaa[nt]\b",
        r"met TERM (?:wordt .*bedoeld|bedoelen we)",
    ),
    names=(
        r".{30,} (?:noemen we|noem je|noemt men|heet|heten) TERM\.$",
        r".{30,} (?:wordt|worden) TERM genoemd\.$",
    ),
    announces=r"\b(?:definities?|begrip(?:sbepaling|somschrijving|p)en|begrippenlijst|woordenlijst"
    r"|verstaan onder)\b",
    cues="""betekent staat gedefinieerd verstaan verstaat bedoeld bedoelen noemen noem noemt heet
        heten genoemd definitie definities begripsbepalingen begripsomschrijvingen begrippen
        begrippenlijst woordenlijst""",
    copula="is zijn",
    relative=any_of(r"die dat wie wat welke waar\w* indien als wanneer hetgeen"),
    gerund=".*ende?",
    participle=r".*ge\w+(?:[dt]e?|en)|(?:be|ver|ont)\w+de?",
    opinion=any_of(r"""
        andere? belangrijk\w* betere? daarom dus echte? enige essenti\w+ geen goede? handige? heel
        meeste? niet nog ook slechts \w+[^aeiou]ste beste volgende zeer
    """),
    label=any_of(r"""
        antwoord bron doel figuur gevolg idee let_op maatregel nadeel risico noot oplossing
        opmerking opties? probleem reden resultaat stap tip toelichting uitzondering verschil
        voorbeeld\w* voordeel vraag waarschuwing zie
    """),
    pronoun=any_of("dit deze dat er hij zij ze hier we wij je u ik"),
    verb_last=True,
)

WORDINGS = {"en": ENGLISH, "de": GERMAN, "fr": FRENCH, "nl": DUTCH}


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
