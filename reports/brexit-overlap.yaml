# The overlap between Brkic Bakaric, Babic and Matetic's three methods, on German text about Brexit.
#
#     termlab report reports/brexit-overlap.yaml

title: Rainbow, TermSuite and Sketch Engine style on the Bundestag's Brexit speeches
corpus: $TERMLAB_DATA/fields/bundestag-de/brexit.jsonl.gz
lang: de
settings: {preset: termsuite, min_freq: 1}
pages: [scoring]

systems:
  rainbow: {preset: rainbow}
  termsuite: {preset: termsuite}
  sketch-engine: {preset: sketch-engine}

reports:
  all:
    title: Any frequency
  frequent:
    title: At least 3 occurrences
    settings: {min_freq: 3}
