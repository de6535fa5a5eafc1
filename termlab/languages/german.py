"""German."""

from termlab.languages.language import Endings, Inflection, Language, endings, word_set


def declined(stems: str) -> Endings:
    """Give the stem of each rule all endings of an adjective."""
    return tuple(
        (stem + ending, lemma)
        for stem, lemma in endings(stems)
        for ending in ("e", "em", "en", "er", "es")
    )


GERMAN = Language(
    code="de",
    name="German",
    pattern=(
        "<ADJ>{0,2}<NOUN|PROPN>"
        "|<ADJ>?<NOUN><DET=de[rs]|eine[rs]><ADJ>?<NOUN|PROPN>"  # Gestaltung der Grenze
        "|<ADJ>?<NOUN><ADP><DET=d(er|ie|as|e[mn])>?<ADJ>?<NOUN|PROPN>"  # Abkommen über den Austritt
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
        telltale="em",
    ),
    capitalises_nouns=True,
    linking_elements=("", "s", "es", "n", "en", "er", "e", "ens"),
)
