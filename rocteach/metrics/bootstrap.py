"""Resampled curves. A resample changes how often each case counts, never the order of scores."""

from collections.abc import Iterable, Iterator

import numpy as np

# Resamples are made in batches of about this many numbers, which fit the processor's cache.
BATCH = 2**16
# One binomial draw for a whole step takes about as long as drawing this many single cases.
CASES_PER_BINOMIAL = 16
# Redrawing this many steps in all takes some seconds, and shows a progress bar.
LONG = 5 * 10**7
# Past this many points, searching a curve for each height is quicker than redrawing all of it.
MOST_POINTS_REDRAWN = 50_000


def aucs(tp: np.ndarray, fp: np.ndarray, n_resamples: int, seed: int | None) -> np.ndarray:
    """The AUC of each resample."""
    half_pairs = [
        np.einsum("ij,ij->i", 2 * up.cumsum(axis=1) - up, across)
        for up, across in _resampled_steps(tp, fp, n_resamples, seed)
    ]
    return np.concatenate(half_pairs) / (2 * tp[-1] * fp[-1])


def heights(
    tp: np.ndarray, fp: np.ndarray, fpr: np.ndarray, n_resamples: int, seed: int | None
) -> np.ndarray:
    """The TPR of each resample (rows) at each `fpr` (columns); on a vertical step, its top."""
    # Rounding must not leave a grid point just short of the step that it falls on.
    grid = np.round(fpr * fp[-1], 6)
    if len(tp) > MOST_POINTS_REDRAWN:
        rng, counts = np.random.default_rng(seed), np.stack([tp, fp])
        batches = np.array_split(
            np.tile(grid, (n_resamples, 1)), n_resamples * len(grid) // BATCH + 1
        )
        return np.vstack([_heights_by_halving(counts, batch, rng) for batch in batches]) / tp[-1]
    rows = [
        np.interp(grid, np.append(0, across.cumsum()), np.append(0, up.cumsum()))
        for batch in _resampled_steps(tp, fp, n_resamples, seed)
        for up, across in zip(*batch, strict=True)
    ]
    return np.array(rows) / tp[-1]


def _heights_by_halving(
    counts: np.ndarray, targets: np.ndarray, rng: "np.random.Generator"
) -> np.ndarray:
    """For each target, the positives that a fresh resample passes before that many negatives.

    Deal the resample's cases between the two halves of the curve, and keep only the half that
    holds the target, until one step is left. `counts` has the rows tp and fp.
    """
    start, end = np.zeros(targets.shape, int), np.full(targets.shape, counts.shape[1] - 1)
    passed, within = np.zeros((2, *targets.shape), int), counts[:, end]
    while (end - start).max() > 1:
        middle, first = (start + end) // 2, counts[:, start]
        share = (counts[:, middle] - first) / np.maximum(counts[:, end] - first, 1)
        in_first_half = rng.binomial(within, share)
        onward = passed[1] + in_first_half[1] <= targets
        start, end = np.where(onward, middle, start), np.where(onward, end, middle)
        passed += onward * in_first_half
        within = np.where(onward, within - in_first_half, in_first_half)
    along = np.divide(targets - passed[1], within[1], np.ones(targets.shape), where=within[1] > 0)
    return passed[0] + along * within[0]


def _resampled_steps(
    tp: np.ndarray, fp: np.ndarray, n_resamples: int, seed: int | None
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Batches of curves, each drawn within the classes, as the size of every step up and across."""
    rng = np.random.default_rng(seed)
    up, across = _straight_steps(tp, fp)
    rows = max(1, BATCH // len(up))
    batches: Iterable[int] = range(0, n_resamples, rows)
    if n_resamples * len(up) > LONG:
        from tqdm import tqdm

        batches = tqdm(batches, "Bootstrap", leave=False, bar_format="{l_bar}{bar:24} {remaining}")
    for done in batches:
        size = min(rows, n_resamples - done)
        yield _redraw(up, size, rng), _redraw(across, size, rng)


def _straight_steps(tp: np.ndarray, fp: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Neighbouring cases of one class can stand in for each other, so they make one step."""
    straight = (tp[2:] == tp[:-2]) | (fp[2:] == fp[:-2])
    corners = np.concatenate([[True], ~straight, [True]])
    return np.diff(tp[corners]), np.diff(fp[corners])


def _redraw(steps: np.ndarray, size: int, rng: "np.random.Generator") -> np.ndarray:
    """Draw one class's cases with replacement, `size` times, and count them on each step."""
    cases = steps.sum()
    if cases > CASES_PER_BINOMIAL * np.count_nonzero(steps):
        return rng.multinomial(cases, steps / cases, size=size)
    step_of_case = np.arange(len(steps)).repeat(steps)
    drawn = step_of_case.take(rng.integers(cases, size=(size, cases)))
    drawn += np.arange(size)[:, None] * len(steps)
    return np.bincount(drawn.ravel(), minlength=size * len(steps)).reshape(size, -1)
