"""How far raters agree on the order of some factors."""

import msgspec
import numpy as np


class Concordance(msgspec.Struct, frozen=True):
    w: float  # 0 for no agreement, 1 for the same order from everyone
    chi_square: float
    df: int
    p: float  # by Friedman's approximation, which is rough for a handful of raters


def kendalls_w(ratings: np.ndarray) -> Concordance | None:
    """Corrected for ties, with a row for each rater. None without two raters, or if nobody prefers any factor."""
    from scipy.special import chdtrc

    raters, factors = ratings.shape
    # Twice each mid-rank's distance from the middle rank. Ties shrink these, which is the correction.
    centred = np.sign(ratings[:, :, None] - ratings[:, None, :]).sum(axis=2)
    if raters < 2 or not centred.any():
        return None
    w = float((centred.sum(axis=0) ** 2).sum() / (raters * (centred**2).sum()))
    chi_square = raters * (factors - 1) * w
    return Concordance(w, chi_square, factors - 1, float(chdtrc(factors - 1, chi_square)))
