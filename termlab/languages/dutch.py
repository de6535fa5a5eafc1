"""Dutch."""

from termlab.languages.language import Language, word_set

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
)
