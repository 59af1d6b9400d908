"""The data of the lessons. Nothing is downloaded, and 1 is always the positive class.

`data/README.md` gives each file's source and licence.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rocteach.bundle import DATA
from rocteach.language import tr

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = [
    "Fashion",
    "blob_model",
    "blob_scores",
    "blobs",
    "breast_cancer",
    "chest_xrays",
    "circles",
    "fashion",
    "german_credit",
    "hanley_mcneil",
    "reviews",
    "spambase",
]

Floats = NDArray[np.float64]
Labels = NDArray[np.int64]


def chest_xrays() -> tuple[Labels, Labels]:
    """Load 1,000 made-up patients, and what a model made of their chest X-rays.

    Returns
    -------
    y_true, y_pred : ndarray of shape (1000,)
        1 for those who are infected, and 1 for those whom the model flags.

    Examples
    --------
    >>> import rocteach as rt
    >>> y_true, y_pred = rt.datasets.chest_xrays()
    >>> rt.confusion(y_true, y_pred).recall
    0.8
    """
    tn_fp_fn_tp = [893, 57, 10, 40]
    order = np.random.RandomState(1).permutation(1000)
    return np.repeat([0, 0, 1, 1], tn_fp_fn_tp)[order], np.repeat([0, 1, 0, 1], tn_fp_fn_tp)[order]


def blobs(seed: int | None = None, n_samples: int = 1000) -> tuple[Floats, Labels]:
    """Make up the amounts of two substances in people's blood, and who is sick.

    Parameters
    ----------
    seed : int, optional
        Draws other people from the same population. Without it, they are the lessons' own.
    n_samples : int, default=1000
        How many people. Any other number draws other people, as a `seed` does.

    Returns
    -------
    X : ndarray of shape (n_samples, 2)
        The amounts of substances a and b.
    y : ndarray of shape (n_samples,)
        1 for the sick, who are half of the people.

    Examples
    --------
    >>> import rocteach as rt
    >>> X, y = rt.datasets.blobs()
    >>> X.shape, int(y.sum())
    ((1000, 2), 500)
    """
    from sklearn.datasets import make_blobs

    X, y, centers = make_blobs(
        1000, centers=2, cluster_std=3, center_box=(3, 20), random_state=2, return_centers=True
    )
    if seed is not None or n_samples != 1000:
        # Seed 2 drew the first people, and would draw them again.
        state = 2**32 - 1 if seed == 2 else seed or 0
        X, y = make_blobs(n_samples, centers=centers, cluster_std=3, random_state=state)
    return np.abs(X), y


def blob_model() -> Any:
    """Give the logistic regression of lessons 02 to 05, with the weights of their tutorial.

    The tutorial fitted it to `blobs()` with an older default solver. The weights are stated,
    not fitted anew, so that its figures come back whatever the version of scikit-learn.

    Returns
    -------
    model : LogisticRegression
        A fitted scikit-learn classifier.

    Examples
    --------
    >>> import rocteach as rt
    >>> model = rt.datasets.blob_model()
    >>> model.predict_proba([[10, 8]]).shape
    (1, 2)
    """
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression()
    model.classes_, model.n_features_in_ = np.array([0, 1]), 2
    # The tutorial's solver, liblinear, also shrank the intercept; scikit-learn is dropping it.
    model.coef_ = np.array([[0.14324512398796863, 0.6851800988351409]])
    model.intercept_ = np.array([-6.186070608393932])
    return model


def blob_scores(seed: int | None = None, n_samples: int = 1000) -> tuple[Labels, Floats]:
    """Score the people of `blobs` with `blob_model()`.

    Parameters
    ----------
    seed : int, optional
        Draws other people from the same population. Without it, they are the lessons' own.
    n_samples : int, default=1000
        How many people. Any other number draws other people, as a `seed` does.

    Returns
    -------
    y : ndarray of shape (n_samples,)
        1 for the sick.
    score : ndarray of shape (n_samples,)
        The model's probability that each is sick.

    Examples
    --------
    >>> import rocteach as rt
    >>> y, score = rt.datasets.blob_scores()
    >>> round(rt.roc_auc(y, score), 3)
    0.957
    """
    X, y = blobs(seed, n_samples)
    return y, blob_model().predict_proba(X)[:, 1]


def circles(seed: int = 1, n_samples: int = 5000) -> tuple[Floats, Labels]:
    """Make up two noisy rings, one inside the other.

    Parameters
    ----------
    seed : int, default=1
        Another seed draws other points.
    n_samples : int, default=5000
        How many points.

    Returns
    -------
    X : ndarray of shape (n_samples, 2)
        The points.
    y : ndarray of shape (n_samples,)
        1 for the inner ring.

    Examples
    --------
    >>> import rocteach as rt
    >>> X, y = rt.datasets.circles(n_samples=200)
    >>> X.shape, int(y.sum())
    ((200, 2), 100)
    """
    from sklearn.datasets import make_circles

    return make_circles(n_samples, noise=0.1, random_state=seed)


@dataclass(frozen=True, repr=False)
class Fashion:
    """The 10,000 Fashion-MNIST test images, and what a convolutional network made of them.

    Attributes
    ----------
    images : ndarray of shape (10000, 28, 28)
        Grey levels from 0 to 255.
    labels : ndarray of shape (10000,)
        The true class of each image, from 0 to 9.
    names : list of str
        The ten classes' names, in the current language.
    logits, scores : ndarray of shape (10000, 10)
        The network's outputs, before and after the softmax.
    history : dict of str to ndarray
        "loss", "accuracy", "val_loss" and "val_accuracy" after each epoch of its training.

    Examples
    --------
    >>> import rocteach as rt
    >>> data = rt.datasets.fashion()
    >>> data.names[data.labels[0]]
    'Ankle boot'
    """

    images: NDArray[np.uint8]
    labels: Labels
    names: list[str]
    logits: Floats
    scores: Floats
    history: dict[str, Floats]

    def __repr__(self) -> str:
        return "Fashion(images, labels, names, logits, scores, history)"


def fashion() -> Fashion:
    """Load Fashion-MNIST's test images, with a trained network's scores for them.

    Returns
    -------
    data : Fashion
        The `images`, `labels` and `names`, and the network's `logits`, `scores` and `history`.

    Examples
    --------
    >>> import rocteach as rt
    >>> data = rt.datasets.fashion()
    >>> data.images.shape, data.scores.shape
    ((10000, 28, 28), (10000, 10))
    """
    with np.load(DATA / "fashion.npz") as stored:
        logits = stored["logits"].astype(float)
        powers = np.exp(logits - logits.max(axis=1, keepdims=True))
        return Fashion(
            images=stored["images"],
            labels=stored["labels"].astype(np.int64),
            names=_garment_names(),
            logits=logits,
            scores=powers / powers.sum(axis=1, keepdims=True),
            history={key: stored[key] for key in ("loss", "accuracy", "val_loss", "val_accuracy")},
        )


def spambase() -> tuple[DataFrame, Labels]:
    """Load 4,601 mails, and which are spam.

    Returns
    -------
    X : DataFrame of shape (4601, 57)
        Word and character counts.
    y : ndarray of shape (4601,)
        1 for spam.

    Examples
    --------
    >>> import rocteach as rt
    >>> X, y = rt.datasets.spambase()
    >>> X.shape, int(y.sum())
    ((4601, 57), 1813)
    """
    return _table("spambase", "is_spam")


def german_credit() -> tuple[DataFrame, Labels]:
    """Load 1,000 loans, and which went bad.

    Returns
    -------
    X : DataFrame of shape (1000, 20)
        Facts about each loan and its borrower.
    y : ndarray of shape (1000,)
        1 for a bad loan.

    Examples
    --------
    >>> import rocteach as rt
    >>> X, y = rt.datasets.german_credit()
    >>> X.shape, int(y.sum())
    ((1000, 20), 300)
    """
    return _table("german_credit", "is_bad")


def reviews() -> tuple[DataFrame, Labels]:
    """Load 1,000 sentences from film reviews, and what a small language model said of them.

    Returns
    -------
    table : DataFrame of shape (1000, 10)
        The sentence's `id` in its source, and its `text`. From Flan-T5-small: the probability of
        "yes" under the prompts `plain`, `expert` and `liked`; its `answer` to the plain
        one, with the confidence that it `stated`; and its `stars`, from 1 to 5. Two other labels,
        0 or 1: `one_person`, from a rating that `y` leaves out, and `judge`, model-labelled by
        Flan-T5-base.
    y : ndarray of shape (1000,)
        1 where the mean rating of a panel of people is favourable.

    Examples
    --------
    >>> import rocteach as rt
    >>> table, y = rt.datasets.reviews()
    >>> table.shape, int(y.sum())
    ((1000, 10), 505)
    """
    return _table("reviews", "is_positive")


def breast_cancer() -> tuple[DataFrame, Labels]:
    """Load 569 breast masses, and which are malignant.

    Returns
    -------
    X : DataFrame of shape (569, 30)
        Measurements of each mass.
    y : ndarray of shape (569,)
        1 for malignant, where scikit-learn's own copy has 0.

    Examples
    --------
    >>> import rocteach as rt
    >>> X, y = rt.datasets.breast_cancer()
    >>> X.shape, int(y.sum())
    ((569, 30), 212)
    """
    from sklearn.datasets import load_breast_cancer

    X, is_benign = load_breast_cancer(return_X_y=True, as_frame=True)
    return X, 1 - is_benign.to_numpy()


def hanley_mcneil() -> tuple[Labels, Labels]:
    """Load a radiologist's ratings of 109 CT images, from Hanley and McNeil (1982).

    Returns
    -------
    y : ndarray of shape (109,)
        1 for an abnormal image.
    rating : ndarray of shape (109,)
        From 1 to 5, higher where the image looked abnormal.

    Examples
    --------
    >>> import rocteach as rt
    >>> y, rating = rt.datasets.hanley_mcneil()
    >>> round(rt.roc_auc(y, rating), 3)
    0.893
    """
    normal, abnormal = [33, 6, 6, 11, 2], [3, 2, 2, 11, 33]
    ratings = np.repeat([1, 2, 3, 4, 5] * 2, normal + abnormal)
    return np.repeat([0, 1], [sum(normal), sum(abnormal)]), ratings


def _table(name: str, label: str) -> tuple[DataFrame, Labels]:
    from pandas import read_csv

    table = read_csv(DATA / f"{name}.csv.gz")
    return table.drop(columns=label), table[label].to_numpy(copy=True)


def _garment_names() -> list[str]:
    return [
        tr("T-shirt/top"),
        tr("Trouser"),
        tr("Pullover"),
        tr("Dress"),
        tr("Coat"),
        tr("Sandal"),
        tr("Shirt"),
        tr("Sneaker"),
        tr("Bag"),
        tr("Ankle boot"),
    ]
