# Brkic Bakaric, Babic and Matetic's comparison, on the ACL RD-TEC abstracts that two people annotated.
#
#     python -m benchmarks.studies acl_subset
#     termlab report reports/brkic-bakaric.yaml

title: Rainbow, TermSuite and Sketch Engine style on ACL RD-TEC
corpus: acl-subset/abstracts.jsonl
gold: [acl-subset/annotator1.tsv, acl-subset/annotator2.tsv]
lang: en
settings: {preset: termsuite, min_freq: 1}
protocol: {match: lemma, combine: union}
pages: [scoring, evaluation, errors]

systems:
  rainbow: {preset: rainbow}
  rainbow-lemmas: {preset: rainbow-lemmas}
  termsuite: {preset: termsuite}
  sketch-engine: {preset: sketch-engine}
  vote: {vote: [termsuite, sketch-engine]}

reports:
  union:
    title: Union, any frequency
  union-3:
    title: Union, at least 3 occurrences
    settings: {min_freq: 3}
  intersection:
    title: Intersection, any frequency
    protocol: {combine: intersection}
  intersection-3:
    title: Intersection, at least 3 occurrences
    settings: {min_freq: 3}
    protocol: {combine: intersection}
