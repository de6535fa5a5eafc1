# A termlab project. You may edit this file; comments go when a widget saves a choice.
format: 1
corpus:
- texts
- uploads
lang: en
gold:
- gold in $$.txt
reference:
  law: other/law.txt
  sport: other/sport.txt
fields:
- law
balance: true
settings:
  measure: mdp-alpha
  alpha: 7
  pattern: <NOUN>+
memory:
- memory.tsv
target: de
termbases:
- client.txt
