"""Dutch."""

from termlab.languages.language import Inflection, Language, endings, word_set

STEM_CHANGES = (
    (r"([^aeiou])\1$", r"\1"),  # modell-en
    ("v$", "f"),  # passiev-e
    ("z$", "s"),  # huiz-en
    (r"(?<![aeo])([aeou])([^aeiouw])$", r"\1\1\2"),  # duurzam-e
)

DUTCH = Language(
    code="nl",
    name="Dutch",
    pattern=(
        "<ADJ>{0,2}<NOUN|PROPN>{1,2}"
        "|<ADJ>?<NOUN><ADP><DET=de|het>?<ADJ>?<NOUN|PROPN>"  # misbruik van vertrouwen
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
    linking_elements=("", "s", "en", "e", "er"),
)
