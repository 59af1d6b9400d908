import json

import ipywidgets
import numpy as np
import pytest

import rocteach as rt
from rocteach.plot.style import new_figure
from tests.explore.driving import painted_text, point_at, press_key, type_into


def make(update=None, **options):
    figure, axes = new_figure(size=(3, 2))
    ax = axes["A"]
    ax.set(xlim=(0, 10), ylim=(0, 1))
    label, calls = ax.text(5, 0.5, ""), []

    def show(a, b):
        calls.append((a, b))
        label.set_text(f"{a:g} {b}")
        return update(a) if update else {"total": a + b}

    controls = {"a": rt.explore.slider("a", 1, 0, 10, 0.5), "b": ipywidgets.IntSlider(2, max=5)}
    drag = {ax: lambda at: {"a": at.x, "b": 4}}
    return rt.explore.Explorer(figure, show, moving=[label], controls=controls, on_drag=drag), calls


def test_state_is_read_set_and_observed_from_python():
    explorer, _ = make()
    seen = []
    explorer.observe(lambda change: seen.append((change.new, explorer.total)), "a")
    explorer.a = 3.21
    explorer.a = 99
    explorer.controls["a"].value = 4
    assert seen == [(3.21, 5.21), (10, 12), (4, 6)]
    assert painted_text(explorer) == "4 2"
    with pytest.raises(ValueError, match="NaN"):
        explorer.a = float("nan")


def test_an_observer_sees_the_results_of_a_drag():
    explorer, _ = make()
    seen = []
    explorer.observe(lambda change: seen.append((change.new, explorer.total)), "a")
    point_at(explorer, "press", 0, 2, 0.5)
    assert seen == [pytest.approx((10, 14))]


def test_several_changes_cost_one_update():
    explorer, calls = make()
    explorer.set(a=2, b=3)
    point_at(explorer, "press", 0, 0.5, 0.5)
    assert calls == [(1, 2), (2, 3), (pytest.approx(5), 4)]


def test_arrow_keys_move_the_first_two_controls():
    explorer, _ = make()
    press_key(explorer, "ArrowRight", steps=3)
    press_key(explorer, "ArrowDown")
    assert (explorer.a, explorer.b) == (2.5, 1)


def test_an_error_is_shown_as_text_and_the_next_good_value_clears_it():
    def fail_at_zero(a):
        if not a:
            raise RuntimeError("<script>")

    explorer, _ = make(fail_at_zero)
    notice = explorer.children[-1]
    explorer.a = 0
    assert isinstance(explorer.error, RuntimeError) and notice.layout.display is None
    assert "&lt;script&gt;" in notice.value and "<script>" not in notice.value
    explorer.a = 2
    assert explorer.error is None and notice.layout.display == "none"
    assert painted_text(explorer) == "2 2"


def test_an_error_in_the_first_update_is_raised():
    with pytest.raises(ZeroDivisionError):
        make(lambda a: 1 / 0)


def test_a_control_cannot_hide_part_of_the_widget():
    figure, _ = new_figure(size=(2, 2))
    with pytest.raises(ValueError, match="'layout'"):
        rt.explore.Explorer(
            figure, lambda layout: None, moving=[], controls={"layout": ipywidgets.IntSlider()}
        )


def test_an_explorer_keeps_the_language_that_it_was_made_in():
    rt.set_language("th")
    explorer = rt.explore.confusion()
    rt.set_language("en")
    explorer.set(sensitivity=0, specificity=1)
    assert "ไม่นิยาม" in painted_text(explorer)


def test_any_artist_becomes_shapes_that_the_painter_knows():
    figure, axes = new_figure(size=(3, 3))
    ax = axes["A"]
    moving = [
        ax.imshow(np.eye(3)),
        ax.scatter([0, 1, 2], [0, 1, 2], c=[0, 1, 0], s=30),
        ax.fill_between([0, 1], [1, 2]),
        ax.contour(np.eye(3), [0.5]),
        ax.annotate("here", (1, 1), (0, 2), arrowprops={"arrowstyle": "->"}),
        *ax.plot([0, np.nan, 1, 2], [0, 1, 2, 2], "--", label="line"),
        ax.legend(),
    ]
    explorer = rt.explore.Explorer(figure, lambda: None, moving=moving, controls={})
    shapes = json.loads(explorer.canvas.frame["shapes"])
    assert [shape["kind"] for shape in shapes[:2]] == ["image", "overlay"]
    assert sorted(shape["places"][1] // 2 for shape in shapes if "places" in shape) == [1, 2]
    assert painted_text(explorer) == "here | line"
    assert "overlay" in explorer.canvas.scene


@pytest.mark.parametrize("scale", ["linear", "log"])
def test_bars_and_text_lie_where_matplotlib_puts_them(scale):
    figure, axes = new_figure(size=(3, 3))
    ax = axes["A"]
    ax.set(xscale=scale, xlim=(1, 100), ylim=(5, 0))
    moving = [*ax.barh(2, 30, left=4), ax.text(20, 3, "here")]
    explorer = rt.explore.Explorer(figure, lambda: None, moving=moving, controls={})
    _, block, text = json.loads(explorer.canvas.frame["shapes"])
    expected = ax.transData.transform([(4, 1.6), (34, 2.4), (20, 3)]).ravel()
    assert block["corners"] + text["at"] == pytest.approx(expected, abs=0.06)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("a", "0.4", 0.4),
        ("a", " 1.1 ", 1.1),
        ("a", "−3", 0),
        ("a", "1e999", 10),
        ("a", "๔", 4),
        ("b", "4", 4),
        ("b", "inf", 5),
        *(("a", text, 1) for text in ("", "one", "nan", "1,5", "1e9999999")),
    ],
)
def test_a_typed_number_is_used_as_typed_and_other_text_changes_nothing(name, text, value):
    explorer, _ = make()
    type_into(explorer, name, text)
    assert (getattr(explorer, name), explorer.error) == (value, None)


@pytest.mark.parametrize(
    ("settings", "value", "text"),
    [
        ((0, 0, 1, 0.001), 0.25, "0.250"),
        ((0, 0, 1, 0.01), 0.4516, "0.4516"),
        ((0, 0, 1, 0.01), 1 / 3, "0.3333333333333333"),
        ((0, 0, 1, 0.01, ".2f"), 1 / 3, "0.33"),
        ((0, 0, 1, 0.01, ".0%"), 0.0025, "0.25"),
        ((0, 0, 5000, 1, ",.0f"), 1200, "1,200"),
    ],
)
def test_a_readout_rounds_only_a_long_number_and_only_if_asked(settings, value, text):
    slider = rt.explore.slider("a", *settings)
    slider.value = value
    state = slider.get_state()
    assert format(state["value"], state["readout_format"]) == text


def test_a_readout_counts_a_half_upwards_as_a_browser_does():
    assert rt.explore.slider("a", 0, 0, 1e4, 1.0, ".4f").shown(1234.03125) == 1234.0313


def test_a_slider_of_whole_numbers_gives_ints_however_it_is_moved():
    figure, axes = new_figure(size=(2, 2))
    axes["A"].set_xlim(0, 10)
    seen, slider = [], rt.explore.slider("k", 3, 1, 9, 1)
    explorer = rt.explore.Explorer(
        figure,
        lambda k: seen.append(k),
        moving=[],
        controls={"k": slider},
        on_drag={axes["A"]: lambda at: {"k": at.x}},
    )
    slider.set_state({"value": 4.000000000000001})
    press_key(explorer, "End")
    type_into(explorer, "k", "6.8")
    point_at(explorer, "press", 0, 0.49, 0.5)
    explorer.k = -2.5
    assert seen == [3, 4, 9, 7, 5, 1]
    assert {type(k) for k in [*seen, explorer.k]} == {int}
    assert rt.explore.slider("angle", 3.5, 1, 9, 1).value == 3.5


def test_a_step_must_be_positive():
    with pytest.raises(ValueError, match="step of k must be above 0"):
        rt.explore.slider("k", 3, 1, 9, 0)


def test_moving_takes_what_matplotlib_returns():
    def kinds(choose):
        figure, axes = new_figure(size=(2, 2))
        explorer = rt.explore.Explorer(figure, dict, moving=choose(axes["A"]), controls={})
        return [shape["kind"] for shape in json.loads(explorer.canvas.frame["shapes"])][1:]

    assert kinds(lambda ax: [ax.bar([0, 1], 1), ax.plot([0, 1])]) == ["block", "block", "path"]
    assert kinds(lambda ax: ax.text(0, 0, "alone")) == ["text"]
    assert kinds(lambda ax: [ax.errorbar([0], [1], [1], fmt="none")]) == ["path"]
    for wrong in (lambda ax: ax.hist([1, 2]), lambda ax: ["dot"]):
        with pytest.raises(ValueError, match="moving cannot hold"):
            kinds(wrong)


def test_arrow_keys_move_what_was_last_dragged():
    explorer = rt.explore.confusion(0.5, 0.5, 0.5)
    point_at(explorer, "press", 0, 0.75, 0.5)
    press_key(explorer, "ArrowUp", steps=3)
    press_key(explorer, "ArrowLeft")
    assert (explorer.prevalence, explorer.sensitivity, explorer.specificity) == (0.5, 0.5, 0.52)


def test_a_drag_gives_no_more_digits_than_a_pixel_holds():
    explorer, _ = make()
    point_at(explorer, "press", 0, 1 / 3, 0.5)
    assert explorer.a == round(explorer.a, 2) == pytest.approx(10 / 3, abs=0.15)


def test_an_update_whose_global_names_were_reused_says_so_and_moves_no_other_figure():
    cell = """ax = rt.plot.panels()
explorer = rt.explore.Explorer(
    ax.figure, lambda n: ax.set_title(f"n={n}"), moving=ax.title,
    controls={"n": rt.explore.slider("n", 2, 0, 4, 1)},
)"""
    names = {"rt": rt}
    exec(cell, names)
    first = names["explorer"]
    exec(cell, names)
    first.n = 3
    assert "reused the name ax" in str(first.error)
    assert names["ax"].get_title() == "n=2"
    names["explorer"].n = 4
    assert painted_text(names["explorer"]) == "n=4"
