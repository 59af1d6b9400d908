"""The calibration of bent scores, in a time that does not grow with the number of cases."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from rocteach.metrics import Calibration
from rocteach.metrics.reliability import from_bins

Floats = NDArray[np.float64]

_EDGES = np.linspace(0, 1, 11)
_MOST_EXACT = 5000
_CELL_WIDTH = 0.002


class _OneClass:
    """Sorted log-odds. In a large class, close neighbours share a cell and are bent as one.

    Counts stay exact; sums of probabilities are then right to about six decimals a case.
    """

    def __init__(self, log_odds: Floats) -> None:
        self.sorted = np.sort(log_odds)
        starts = np.arange(len(self.sorted))
        if len(starts) > _MOST_EXACT:
            cell = np.floor(np.arcsinh(self.sorted) / _CELL_WIDTH)
            starts = starts[np.append(True, cell[1:] != cell[:-1])]
        self._bounds = np.append(starts, len(self.sorted))
        self._sizes = np.diff(self._bounds)
        self._means = np.add.reduceat(self.sorted, starts) / self._sizes

    def bend(self, steepness: float, shift: float, truth: int) -> tuple[Floats, Floats, float]:
        """The cases in each bin, the sum of their probabilities, and the total squared error."""
        bent = expit(steepness * self._means + shift)
        cuts = self.sorted.searchsorted((logit(_EDGES) - shift) / steepness, side="right")
        cuts[0] = 0
        running = np.interp(cuts, self._bounds, np.append(0, np.cumsum(self._sizes * bent)))
        return np.diff(cuts), np.diff(running), float(self._sizes @ (bent - truth) ** 2)


class Bender:
    """Both classes, sorted once, so that each bend only has to find the edges of its bins."""

    def __init__(self, positive: NDArray[np.bool_], log_odds: Floats) -> None:
        self._positives = _OneClass(log_odds[positive])
        self._negatives = _OneClass(log_odds[~positive])

    def calibration(self, steepness: float, shift: float) -> Calibration:
        """What `rt.calibration` gives for `sigmoid(steepness * log_odds + shift)`."""
        hits, hit_sums, hit_error = self._positives.bend(steepness, shift, 1)
        misses, miss_sums, miss_error = self._negatives.bend(steepness, shift, 0)
        return from_bins(_EDGES, hits + misses, hits, hit_sums + miss_sums, hit_error + miss_error)
