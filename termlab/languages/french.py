"""French."""

from termlab.languages.language import (
    Inflection,
    Language,
    endings,
    last_noun,
    other_than,
    word_set,
)

ADJ = other_than("ADJ", """
    autres? certaine?s? différente?s? diverse?s? mêmes? nombreu(?:x|ses?) présente?s? quelques?
    relati(?:f|ve)s? seule?s? suivante?s? tel(?:le)?s? tou(?:s|te?s?)
""")  # fmt: skip
LAST_NOUN = last_noun("and de des du et la le of the")
PREPOSITION = "<ADP|DET=d[eu']|des|à|aux?|en|contre|par|sans|sur>"

# étudiant·e·s, étudiant.es, étudiant-e-s, étudiant(e)s and acteur·rice; the plural's s stays
FEMININE = r"""(?i: e | (?<=n.)ne | (?<=l.)le | (?<=[st].)te | (?<=f.)[vf]e | (?<=[rx].)(?:eu)?se
    | (?<=r.)(?:t?rice|i?ère) | (?<=x.)[ae]l?le | sse )"""
GENDER_MARK = rf"""
    (?: \((?<=\p{{L}}{{3}}.){FEMININE}\) | [·⋅•‧.](?<=\p{{L}}{{3}}.){FEMININE}
      | -{FEMININE}(?=-s\b) | (?<=é)-e )
    (?: \(s\) | (?<=[sx]\W\w+\)?) [·⋅•‧.-]?s\b | [·⋅•‧.-]?(?=[sS]\b) | (?!\w|-\w) )
"""

FRENCH = Language(
    code="fr",
    name="French",
    pattern=(
        f"{ADJ}?{LAST_NOUN}<NOUN|PROPN>?{ADJ}{{0,2}}"  # énergie éolienne
        f"({PREPOSITION}<DET=l[ea']|les>?{ADJ}?{LAST_NOUN}{ADJ}?)?"  # vitesse du vent
    ),
    stop_words=word_set("""
        a afin ainsi alors après au aucun aucune aussi autre autres aux avait avant avec avoir
        c' car ce ceci cela celle celles celui ces cet cette ceux chaque chez comme contre d'
        dans de depuis des doit doivent donc dont du dès elle elles en encore entre est et eux
        il ils j' je jusqu' l' la laquelle le lequel les leur leurs lors lorsqu' lorsque lui m'
        ma mais me mes moins mon même n' ne ni non nos notre nous on ont ou où par parmi pas
        pendant peu peut peuvent plus plusieurs pour puis qu' quand que quel quelle quelques qui
        s' sa sans se selon sera ses si soit son sont sous sur t' tel telle tous tout toute
        toutes très un une vers vos votre vous y à étaient était été être
    """),
    abbreviations=word_set("""
        al av cf chap dr env etc fig mlle mme pp éd
    """),
    elisions=word_set("c' d' j' l' m' n' s' t' qu' jusqu' lorsqu' puisqu' quoiqu'"),
    clitics=word_set("-t-il -t-elle -t-on -il -ils -elle -elles -on -je -tu -nous -ce"),
    gender_mark=GENDER_MARK,
    verb_endings=endings("é>er ée>er és>er ées>er e>er es>er ez>er ent>er ant>er"),
    singular_articles=word_set("au ce cet cette chaque du la le un une"),
    function_lemmas=endings("d'>de du>de des>de au>à aux>à l'> la> le> les>"),
    respellings=(("^e", "é"), ("oe", "œ")),  # capitals often go without their accents
    nouns=Inflection(
        exceptions=endings("yeux>œil mis>mis pris>pris"),
        certain=endings("ss>ss tions>tion nces>nce ments>ment"),
        regular=endings("s> eaux>eau aux>al"),
        irregular=endings("x> aux>ail"),
        guessed=endings("us>us is>is ès>ès os>os ps>ps eaux>eau aux>al s>"),
    ),
    adjectives=Inflection(
        regular=endings("""
            ée>é ive>if euse>eux elle>el enne>en ière>ier ale>al ante>ant ente>ent
        """),
        irregular=endings("""
            e> ne> le> te> se> ve>f ère>er ète>et èche>ec que>c che>c gue>g ce>x se>x sse>x
            euse>eur trice>teur elle>eau el>eau eille>eux eil>eux
        """),
        guessed=endings("ée>é ive>if euse>eux ielle>iel ienne>ien ale>al"),
    ),
    adjectives_follow=True,
    head_first=True,
)
