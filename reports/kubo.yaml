# Kubo, Tsuji and Sugimoto's comparison, on the three English corpora of ACTER.
#
#     termlab report reports/kubo.yaml

title: MDP against UC, C-value and FLR on English ACTER
lang: en
reference: $TERMLAB_DATA/fields/tib-en
settings: {preset: mdp-paper}
protocol: {match: lemma, recall_base: corpus}
pages: [scoring, evaluation, errors]

systems:
  mdp: {measure: mdp}
  mdp-5: {measure: mdp-alpha, alpha: 5}
  uc: {measure: uc}
  c-value: {measure: c-value}
  flr: {measure: flr}

reports:
  corruption:
    title: Corruption
    corpus: $TERMLAB_DATA/gold/acter/en/corp/annotated/texts
    gold: $TERMLAB_DATA/gold/acter/en/corp/annotated/annotations/unique_annotation_lists/corp_en_terms.tsv
  dressage:
    title: Dressage
    corpus: $TERMLAB_DATA/gold/acter/en/equi/annotated/texts
    gold: $TERMLAB_DATA/gold/acter/en/equi/annotated/annotations/unique_annotation_lists/equi_en_terms.tsv
  wind-energy:
    title: Wind energy
    corpus: $TERMLAB_DATA/gold/acter/en/wind/annotated/texts
    gold: $TERMLAB_DATA/gold/acter/en/wind/annotated/annotations/unique_annotation_lists/wind_en_terms.tsv
