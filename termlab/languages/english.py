"""English."""

from termlab.languages.language import (
    Inflection,
    Language,
    endings,
    last_noun,
    other_than,
    word_set,
)

ADJ = other_than("ADJ", """
    certain different few fewer former latter least less many more most much numerous other own
    same several such various
""")  # fmt: skip
LAST_NOUN = last_noun("and de et of the")
NOUN = other_than("NOUN|PROPN", r"(?-i:et) al\.")

ENGLISH = Language(
    code="en",
    name="English",
    pattern=(
        f"{LAST_NOUN}"
        f"|({ADJ}|{NOUN})+{NOUN}"  # feminist theory
        f"|{ADJ}*{NOUN}+<ADP=of|against|for>{ADJ}?{NOUN}+"  # violence against women
        f"|{ADJ}*{NOUN}+<PART='s?>{ADJ}*{NOUN}+"  # women's studies
    ),
    stop_words=word_set("""
        a about above across after again against all almost along already also although always
        am among an and another any are around as at be because been before behind being below
        between beyond both but by can cannot could did do does doing down during each either
        even ever every few for from further had has have having he hence her here hers herself
        him himself his how however i if in into is it its itself just least less many may me
        might more most much must my neither no nor not now of off often on once only onto or
        other others our ours out over own per rather same several shall she should since so
        some still such than that the their theirs them themselves then there therefore these
        they this those though through throughout thus to too toward towards under unless until
        up upon us very via was we were what when where whereas whether which while who whom
        whose why will with within without would yet you your 's n't 're 've 'll 'd 'm
    """),
    abbreviations=word_set("""
        al approx cf co corp dept dr ed eds eq eqs etc fig figs inc jr ltd mr mrs ms pp prof ref
        refs resp st viz vol vols vs
    """),
    clitics=word_set("'s n't 're 've 'll 'd 'm"),
    verb_endings=endings("ied>y ed>e ed> ing> ing>e"),
    singular_articles=word_set("a an another each every"),
    respellings=(
        ("is(?<=.....)(?=e|ation|ing)", "iz"),
        ("our(?<=......)", "or"),
        ("tre$(?<=.....)", "ter"),
    ),
    nouns=Inflection(
        exceptions=endings("data>data leaves>leaf lives>life means>means bases>base"),
        certain=endings("""
            ss>ss onics>onics nomics>nomics aics>aics
            wives>wife shelves>shelf thieves>thief halves>half knives>knife
        """),
        regular=endings("ies>y us>us is>is s> ses>s xes>x zes>z ches>ch shes>sh oes>o"),
        irregular=endings("""
            s> es> ves>f ves>fe men>man children>child feet>foot teeth>tooth geese>goose ice>ouse
            es>is ices>ex ices>ix a>um a>on ae>a i>us ora>us era>us mata>ma zzes>z
        """),
        guessed=endings("""
            us>us sis>sis tis>tis ics>ics ies>y sses>ss xes>x ches>ch shes>sh women>woman s>
        """),
    ),
)
