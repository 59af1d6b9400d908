import numpy as np
import pytest

from rocteach.plot.models import sigmoid
from rocteach.plot.style import new_figure


@pytest.mark.parametrize(("total", "score"), [(0, 0.5), (np.log(4), 0.8), (-1000, 0)])
def test_the_point_is_at_its_score_and_in_view(total, score):
    ax = sigmoid(total, ax=new_figure()[1]["A"])
    assert ax.lines[-1].get_xydata()[0] == pytest.approx([total, score])
    assert ax.get_xlim()[0] < total < ax.get_xlim()[1]


@pytest.mark.parametrize("total", [np.nan, np.inf, [1, 2]])
def test_anything_but_one_finite_total_is_refused(total):
    with pytest.raises(ValueError, match="one (finite )?number"):
        sigmoid(total, ax=new_figure()[1]["A"])
