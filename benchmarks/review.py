"""Terms found in 500 simulated decisions, over reading down the same list.

The simulated user accepts a row if one of its forms is in the gold list, 20 rows at a time.
"""

import tempfile
from pathlib import Path

import termlab as tl

DECISIONS = 500
BATCH = 20


def review_gain(ranking: tl.Ranking, gold: Path) -> float:
    wanted = {term.lower() for term in tl.read_terms(gold)}

    def are_terms(rows):
        return [
            any(form.lower() in wanted for form in forms)
            for forms in ranking.counts.spellings(rows)
        ]

    with tempfile.TemporaryDirectory() as folder:
        review = tl.Review(ranking, Path(folder) / "review.db")
        for _ in range(DECISIONS // BATCH):
            rows = review.upcoming(BATCH)
            for row, is_term in zip(rows, are_terms(rows), strict=True):
                review.decide(row, accept=is_term)
        return len(review.accepted) / sum(are_terms(ranking.rows[:DECISIONS]))
