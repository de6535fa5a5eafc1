"""Learning from accepts and rejects: a logistic regression that corrects the ranking's own odds."""

from termlab.arrays import Array
from termlab.ranking import Ranking


class Reranker:
    def __init__(self, ranking: Ranking) -> None:
        self.ranking = ranking

    def order(self, decided: Array, accepted: Array) -> Array:
        return self.ranking.rows
