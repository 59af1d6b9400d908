import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

import rocteach as rt


@pytest.mark.parametrize("seed", range(4))
def test_a_fresh_sample_of_blobs_shares_no_patient_with_the_first(seed):
    assert not np.isin(rt.datasets.blobs(seed)[0], rt.datasets.blobs()[0]).any()


@pytest.mark.parametrize(
    ("load", "shape", "positives"),
    [
        (rt.datasets.spambase, (4601, 57), 1813),
        (rt.datasets.german_credit, (1000, 20), 300),
        (rt.datasets.breast_cancer, (569, 30), 212),
    ],
)
def test_the_real_tables_have_their_published_sizes(load, shape, positives):
    X, y = load()
    assert (X.shape, y.sum(), X.isna().sum().sum()) == (shape, positives, 0)


def test_malignant_is_the_positive_class():
    theirs = load_breast_cancer()
    assert set(theirs.target_names[theirs.target[rt.datasets.breast_cancer()[1] == 1]]) == {
        "malignant"
    }


def test_fashion_has_a_thousand_images_a_class():
    fashion = rt.datasets.fashion()
    assert fashion.images.shape == (10_000, 28, 28)
    assert np.bincount(fashion.labels).tolist() == [1000] * 10
    np.testing.assert_allclose(fashion.scores.sum(axis=1), 1)


def test_the_reviews_are_distinct_and_each_answer_is_the_likelier_word():
    reviews, y = rt.datasets.reviews()
    assert reviews["text"].nunique() == len(y) == 1000
    assert not reviews.isna().any(axis=None)
    assert ((reviews["answer"] == "yes") == (reviews["plain"] >= 0.5)).all()
