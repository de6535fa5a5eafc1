"""French."""

from termlab.languages.language import Inflection, Language, endings, word_set

FRENCH = Language(
    code="fr",
    name="French",
    pattern=(
        "<ADJ>?<NOUN|PROPN>{1,2}<ADJ>{0,2}"  # énergie éolienne
        "(<ADP><DET=l[ea']|les>?<NOUN|PROPN><ADJ>?)?"  # vitesse du vent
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
)
