"""German."""

from termlab.languages.language import (
    Endings,
    Inflection,
    Language,
    endings,
    last_noun,
    other_than,
    word_set,
)


def declined(stems: str) -> Endings:
    """Give the stem of each rule all endings of an adjective."""
    return tuple(
        (stem + ending, lemma)
        for stem, lemma in endings(stems)
        for ending in ("e", "em", "en", "er", "es")
    )


NOT_IN_TERMS = """
    ander beid besagt derartig folgend ganz geehrt genannt jeweilig letzt lieb meist nächst solch
    verehrt verschieden viel weiter wenig zahlreich
"""
ADJ = other_than("ADJ", " ".join(f"{stem}e[mnrs]?" for stem in NOT_IN_TERMS.split()))
LAST_NOUN = last_noun("and der of the und von")
PREPOSITION = "<ADP=an|auf|aus|für|gegen|mit|nach|ohne|über|vo[mnr]|zu[mr]?>"

# Leser:innen, Leser/-in, Leser(innen), LeserIn and jede*r, but neither LinkedIn nor plug_in
GENDER_MARK = r"""
    (?: [:*_·] | /-? ) (?<=\p{Lu}\p{L}{2,40}[\W_]-?) (?: innen | INNEN )
    | (?: [:*·] | /- ) (?<=\p{L}{3}\W\W?) (?: in | IN | (?<=e\W\W?)[rn] | (?<=n\W\W?)e[nr]? ) \b
    | \( (?<=\p{L}{3}\() -? (?: in | innen | (?<=e\()r ) \)
    | Innen (?<=\p{Ll}{3}Innen) \b
    | (?: In | [_/]in ) (?<=\p{L}{2}(?:[eo]r|[ae]nt|ist|eur|zt|nd)[_/]?[Ii]n) \b
"""

GERMAN = Language(
    code="de",
    name="German",
    pattern=(
        f"{ADJ}{{0,2}}{LAST_NOUN}"  # erneuerbare Energie
        "|<PROPN>{2,3}"
        f"|{ADJ}?<NOUN><DET=de[rs]>{ADJ}?{LAST_NOUN}"  # Gestaltung der Grenze
        # Abkommen über den Austritt
        f"|{ADJ}?<NOUN>{PREPOSITION}<DET=d(er|ie|as|e[mn])>?{ADJ}?{LAST_NOUN}"
    ),
    stop_words=word_set("""
        ab aber alle allem allen aller alles als also am an andere anderen auch auf aus bei beim
        bereits bin bis bzw. da dabei dadurch dafür daher damit dann daran darauf darüber das
        dass davon dazu daß dem den denen denn der deren des dessen die dies diese diesem diesen
        dieser dieses doch dort du durch ein eine einem einen einer eines einige er es etwa
        etwas für gegen gegenüber habe haben hat hatte hatten hier ich ihm ihn ihnen ihr ihre
        ihrem ihren ihrer ihres im immer in indem ins ist ja jede jedem jeden jeder jedes jedoch
        jetzt kann kein keine keinen können könnte man mehr mein meine mich mir mit muss müssen
        nach neben nicht nichts noch nun nur ob oder ohne schon sehr sei sein seine seinem
        seinen seiner seit selbst sich sie sind so soll sollen sollte sondern sowie um und uns
        unser unsere unserer unter viel viele vom von vor war waren was wegen weil welche wenn
        wer werden wie wieder will wir wird wo wollen worden wurde wurden während würde zu zum
        zur zwischen über
    """),
    abbreviations=word_set("""
        abb abs bd bspw bzw ca dipl dr etc evtl ff ggf hrsg inkl ing kap max mio mrd nr prof sog
        st tab usw vgl
    """),
    ordinal_stop=True,
    gender_mark=GENDER_MARK,
    nouns=Inflection(
        exceptions=endings(
            "daten>daten strasse>strasse strassen>strasse halle>halle mythen>mythos"
        ),
        certain=endings("ss>ss nisse>nis nissen>nis"),
        regular=endings("innen>in n> en> s> es>"),
        irregular=endings("""
            e> er> ern> ns> ens> se> sen> ses> ien> ten> en>um en>a en>us en>on en>o a>um a>on
            i>us izes>ex izen>ix ora>us >
        """),
        guessed=endings("""
            ungen>ung heiten>heit keiten>keit schaften>schaft ionen>ion täten>tät innen>in
            oren>or ien>ie us>us is>is s>
        """),
        stem_changes=(("ä(?=[^äöü]*$)", "a"), ("ö(?=[^äöü]*$)", "o"), ("ü(?=[^äöü]*$)", "u")),
    ),
    adjectives=Inflection(
        exceptions=declined("teur>teuer hoh>hoch"),
        certain=declined("""
            isch>isch lich>lich bar>bar iert>iert tiv>tiv siv>siv iell>iell tuell>tuell
            dunkl>dunkel ibl>ibel tabl>tabel iabl>iabel
        """),
        regular=declined(">"),
        guessed=declined(">"),
        unique_ending="em",
    ),
    verb_endings=endings("end>en et>en t>en"),
    respellings=(("(?<=.{4})s(?=.{5})", ""),),  # Mitgliedsstaat
    agreement=endings("Masc>er Fem>e Neut>es Plur>e"),
    gender_articles=endings("das>Neut eine>Fem einer>Fem zur>Fem einen>Masc den>Masc"),
    head_first=True,
    capitalises_nouns=True,
    linking_elements=("", "s", "es", "n", "en", "er", "e", "ens"),
)
