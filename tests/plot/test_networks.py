"""The pictures of training, of images and of many classes."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import rocteach as rt
from rocteach.plot.style import new_figure


@pytest.fixture
def ax():
    return new_figure()[1]["A"]


def test_training_counts_epochs_from_one(ax):
    rt.plot.training({"loss": [3, 2, 1], "val_loss": [4, 3, 5]}, "loss", ax=ax)
    assert {line.get_label(): line.get_xydata().tolist() for line in ax.lines} == {
        "Training set": [[1, 3], [2, 2], [3, 1]],
        "Validation set": [[1, 4], [2, 3], [3, 5]],
    }


@pytest.mark.parametrize("scale", [1, 1 / 255])
def test_gallery_puts_each_caption_over_its_image_on_any_scale(ax, scale):
    images = scale * np.array([0, 255, 128]).reshape(3, 1, 1, 1) * np.ones((3, 4, 2, 1))
    rt.plot.gallery(images, ["pale", "dark", "grey"], columns=2, ax=ax)
    by_brightness = sorted(
        zip(ax.images, ax.texts, strict=True), key=lambda tile: tile[0].get_array().mean()
    )
    assert [caption.get_text() for _, caption in by_brightness] == ["dark", "grey", "pale"]
    for image, caption in by_brightness:
        left, right, bottom, top = image.get_extent()
        assert bottom - top == pytest.approx(2 * (right - left))
        assert left < caption.get_position()[0] < right and caption.get_position()[1] < top


def test_matrix_has_the_truth_in_rows_and_survives_an_empty_one(ax):
    rt.plot.class_matrix([[5, 1200, 0], [0, 0, 0], [7, 0, 9]], ["a", "$b$", "c"], ax=ax)
    written = {text.get_position(): text.get_text() for text in ax.texts}
    assert (written[1, 0], written[0, 2], ax.get_ylabel()) == ("1,200", "7", "Truth")
    assert np.isfinite(ax.images[0].get_array()).all()


def test_ten_curves_differ_in_look_and_carry_their_own_auc(ax):
    fashion = rt.datasets.fashion()
    rt.plot.class_curves(rt.multiclass_roc(fashion.labels, fashion.scores), fashion.names, ax=ax)
    aucs = roc_auc_score(fashion.labels, fashion.scores, multi_class="ovr", average=None)
    curves = [line for line in ax.lines if line.get_gid() == "curve"]
    assert len({(line.get_color(), line.get_linestyle()) for line in curves}) == 10
    for line, name, auc in zip(curves, fashion.names, aucs, strict=True):
        assert line.get_label() == f"{name} (AUC {auc:.4f})"
        assert np.trapezoid(line.get_ydata(), line.get_xdata()) == pytest.approx(auc, abs=5e-4)


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("training", ({"loss": [1]}, "loss"), "val_loss"),
        ("gallery", (np.zeros((101, 2, 2)),), "at most 100"),
        ("gallery", (np.zeros((3, 2, 2)), ["one"]), "one caption for each"),
        ("class_matrix", ([[1, 2, 3]],), "square"),
        ("class_scores", ([0.2, 0.8], ["one"]), "2 classes"),
        ("class_curves", ([0, 1],), "multiclass_roc"),
    ],
)
def test_bad_input_names_its_cause(ax, name, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(rt.plot, name)(*arguments, ax=ax)
