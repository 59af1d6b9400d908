"""The data of the lessons. Nothing is downloaded, and 1 is always the positive class.

`data/README.md` gives each file's source and licence.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rocteach.bundle import DATA
from rocteach.language import say

if TYPE_CHECKING:
    from pandas import DataFrame

Floats = NDArray[np.float64]
Labels = NDArray[np.int64]


def chest_xrays() -> tuple[Labels, Labels]:
    """Which of 1,000 made-up patients are infected, and which of them a model flags."""
    tn_fp_fn_tp = [893, 57, 10, 40]
    order = np.random.RandomState(1).permutation(1000)
    return np.repeat([0, 0, 1, 1], tn_fp_fn_tp)[order], np.repeat([0, 1, 0, 1], tn_fp_fn_tp)[order]


def blobs(seed: int | None = None, n_samples: int = 1000) -> tuple[Floats, Labels]:
    """Made-up amounts of substances a and b in the blood of 1,000 people, and who is sick.

    A `seed` draws other people from the same population.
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
    """The logistic regression of lessons 02 to 05, with the weights of their tutorial.

    The tutorial fitted it to `blobs()` with an older default solver. Its weights are stated
    here, so that its figures come back under every version of scikit-learn.

    Returns
    -------
    sklearn.linear_model.LogisticRegression
        Ready to predict. Fitting it again gives slightly different weights.

    Examples
    --------
    >>> import rocteach as rt
    >>> rt.datasets.blob_model().coef_.round(3)
    array([[0.143, 0.685]])
    """
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression().fit(*blobs())
    # The tutorial's solver, liblinear, also shrank the intercept; scikit-learn is dropping it.
    model.coef_ = np.array([[0.14324512398796863, 0.6851800988351409]])
    model.intercept_ = np.array([-6.186070608393932])
    return model


def blob_scores(seed: int | None = None, n_samples: int = 1000) -> tuple[Labels, Floats]:
    """The labels of `blobs(seed)` and the scores that `blob_model()` gives them."""
    X, y = blobs(seed, n_samples)
    return y, blob_model().predict_proba(X)[:, 1]


def circles(seed: int = 1, n_samples: int = 5000) -> tuple[Floats, Labels]:
    """Two noisy rings, one inside the other. The inner ring is positive."""
    from sklearn.datasets import make_circles

    return make_circles(n_samples, noise=0.1, random_state=seed)


@dataclass(frozen=True, repr=False)
class Fashion:
    """The 10,000 Fashion-MNIST test images, and what a convolutional network made of them."""

    images: NDArray[np.uint8]
    labels: Labels
    names: list[str]
    logits: Floats
    scores: Floats
    history: dict[str, Floats]

    def __repr__(self) -> str:
        return "Fashion(images, labels, names, logits, scores, history)"


def fashion() -> Fashion:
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


def spambase() -> tuple["DataFrame", Labels]:
    """57 word and character counts of 4,601 mails, and which are spam."""
    return _table("spambase", "is_spam")


def german_credit() -> tuple["DataFrame", Labels]:
    """20 facts about 1,000 loans, and which went bad."""
    return _table("german_credit", "is_bad")


def breast_cancer() -> tuple["DataFrame", Labels]:
    """30 measurements of 569 breast masses, and which are malignant (0 in scikit-learn, 1 here)."""
    from sklearn.datasets import load_breast_cancer

    X, is_benign = load_breast_cancer(return_X_y=True, as_frame=True)
    return X, 1 - is_benign.to_numpy()


def hanley_mcneil() -> tuple[Labels, Labels]:
    """Which of 109 CT images are abnormal, and a radiologist's ratings of them from 1 to 5."""
    normal, abnormal = [33, 6, 6, 11, 2], [3, 2, 2, 11, 33]
    ratings = np.repeat([1, 2, 3, 4, 5] * 2, normal + abnormal)
    return np.repeat([0, 1], [sum(normal), sum(abnormal)]), ratings


def _table(name: str, label: str) -> tuple["DataFrame", Labels]:
    from pandas import read_csv

    table = read_csv(DATA / f"{name}.csv.gz")
    return table.drop(columns=label), table[label].to_numpy(copy=True)


def _garment_names() -> list[str]:
    return [
        say("T-shirt/top", th="เสื้อยืด"),
        say("Trouser", th="กางเกง"),
        say("Pullover", th="สเวตเตอร์"),
        say("Dress", th="ชุดเดรส"),
        say("Coat", th="เสื้อโค้ต"),
        say("Sandal", th="รองเท้าแตะ"),
        say("Shirt", th="เสื้อเชิ้ต"),
        say("Sneaker", th="รองเท้าผ้าใบ"),
        say("Bag", th="กระเป๋า"),
        say("Ankle boot", th="รองเท้าบูต"),
    ]
