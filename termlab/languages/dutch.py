"""Dutch."""

from termlab.languages.language import (
    Inflection,
    Language,
    endings,
    last_noun,
    other_than,
    word_set,
)

STEM_CHANGES = (
    (r"([^aeiou])\1$", r"\1"),  # modell-en
    ("v$", "f"),  # passiev-e
    ("z$", "s"),  # huiz-en
    (r"(?<![aeo])([aeou])([^aeiouw])$", r"\1\1\2"),  # duurzam-e
)

ADJ = other_than("ADJ", """
    andere? bepaalde? (?:boven|onder)staande? dergelijke? diverse eigen enkele gehele hele laatste
    meeste overige vele verschillende volgende? zelfde
""")  # fmt: skip
LAST_NOUN = last_noun("and de den der en het of the van voor")
PREPOSITION = "<ADP=aan|met|op|tegen|tot|van|voor>"

DUTCH = Language(
    code="nl",
    name="Dutch",
    pattern=(
        f"{ADJ}{{0,2}}<NOUN|PROPN>?{LAST_NOUN}"  # duurzame energie
        f"|{ADJ}?<NOUN>{PREPOSITION}<DET=de|het>?{ADJ}?{LAST_NOUN}"  # misbruik van vertrouwen
    ),
    stop_words=word_set("""
        aan al alle alleen als andere ben bij binnen daar dan dat de der des deze die dit door
        dus een elk elke en er geen had hadden haar heb hebben heeft hem hen het hier hij hoe
        hun ik in is je kan kunnen maar me meer men met mijn moet moeten na naar niet nog nu of
        om omdat onder ons onze ook op over te tegen ten ter tijdens toch tot tussen u uit uw
        van veel via volgens voor waar waarbij wanneer waren was wat we wel welke werd werden
        wie wij worden wordt zal ze zich zij zijn zo zoals zonder zou zullen
    """),
    abbreviations=word_set("""
        bijv blz bv ca dhr dr drs enz etc evt fig incl ir mevr mr nr prof resp zgn
    """),
    nouns=Inflection(
        exceptions=endings("data>data heden>heden leden>lid"),
        certain=endings("heden>heid ss>ss"),
        regular=endings("'s> s> en> ën> n>"),
        irregular=endings("""
            eren> iën>ie eden>id eden>ad epen>ip ien> a>um a>on ci>cus lieden>man
        """),
        guessed=endings("""
            ingen>ing teiten>teit oren>or 's> es>e ers>er els>el ens>en ems>em ors>or eurs>eur
        """),
        stem_changes=STEM_CHANGES,
    ),
    adjectives=Inflection(
        certain=endings("ische>isch lijke>lijk"),
        regular=endings("iële>ieel e>"),
        guessed=endings("""
            ige>ig bare>baar ale>aal ieve>ief ele>eel aire>air eerde>eerd
            ende>end se>s
        """),
        stem_changes=STEM_CHANGES,
    ),
    verb_endings=endings("end>en d>en t>en"),
    singular_articles=word_set("dit een elk elke het"),
    respellings=(("(?<=.{4})s(?=.{5})", ""),),  # spelling(s)regel
    agreement=endings("Com>e Neut> Plur>e"),
    gender_articles=endings("de>Com het>Neut"),
    linking_elements=("", "s", "en", "e", "er"),
)
