"""What Shift+Tab shows for every public name: a readable signature, each parameter, an example."""

import doctest
import inspect
import re
import sys
from functools import cached_property

import pytest
from ipywidgets import Widget
from matplotlib import pyplot

import rocteach as rt

# Written out in full, one `ArrayLike` is several times as long.
LONGEST_PARAMETER = 90


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("rocteach.")


def exported():
    for module in (rt, rt.metrics, rt.plot, rt.explore, rt.datasets):
        yield from filter(callable, (getattr(module, name) for name in module.__all__))


def result_classes(function):
    """The package's classes that its return annotation names. A control is no result."""
    returned = inspect.signature(function).return_annotation
    known = vars(sys.modules[function.__module__])
    named = map(known.get, re.findall(r"\w+", returned)) if type(returned) is str else [returned]
    ours = [kind for kind in named if inspect.isclass(kind) and is_ours(kind)]
    return [kind for kind in ours if not issubclass(kind, Widget)]


def public_members(kind):
    """By name, those that the package adds; a library's own are documented there."""
    libraries = {name for base in kind.__mro__ if not is_ours(base) for name in vars(base)}
    return {
        name: inspect.getattr_static(kind, name)
        for name in dir(kind)
        if not name.startswith("_") and name not in libraries
    }


def public_things():
    things = list(exported())
    things += [kind for thing in things for kind in result_classes(thing)]
    members = [m for kind in filter(inspect.isclass, things) for m in public_members(kind).values()]
    functions = [getattr(member, "__func__", member) for member in members]
    return list(dict.fromkeys([*things, *filter(inspect.isfunction, functions)]))


def full_name(thing):
    return f"{thing.__module__.removeprefix('rocteach.')}.{thing.__qualname__}"


def section(thing, title):
    found = re.search(rf"^{title}\n-+\n(.*?)(?=^\w+\n---|\Z)", inspect.getdoc(thing), re.M | re.S)
    return found[1] if found else ""


def described(thing, title):
    """The names in a section that have an indented description under them."""
    heads = re.findall(r"^([\w*][\w*, ]*?)(?: ?:.*)?\n +\S", section(thing, title), re.M)
    return {name.strip(" *") for head in heads for name in head.split(",")}


PUBLIC = public_things()
every_public_thing = pytest.mark.parametrize("thing", PUBLIC, ids=full_name)


def test_the_search_reaches_results_and_their_methods():
    found = {thing.__qualname__ for thing in PUBLIC}
    assert {"roc_auc", "Roc.at", "Fashion", "Scores", "Report", "Feedback", "Explorer.set"} <= found


def test_every_dataset_is_exported():
    loaders = inspect.getmembers(rt.datasets, lambda f: inspect.isfunction(f) and is_ours(f))
    own = {name for name, f in loaders if f.__module__ == "rocteach.datasets" and name[0] != "_"}
    assert own <= set(rt.datasets.__all__)


@every_public_thing
def test_the_signature_is_short(thing):
    signature = inspect.signature(thing)
    parts = [*map(str, signature.parameters.values()), str(signature.return_annotation)]
    assert [part for part in parts if len(part) > LONGEST_PARAMETER or " at 0x" in part] == []


@every_public_thing
def test_the_parameters_and_the_result_are_described(thing):
    assert inspect.getdoc(thing)
    signature = inspect.signature(thing)
    parameters = {name for name in signature.parameters if name != "self" and name[0] != "_"}
    if inspect.isclass(thing):
        computed = {
            name
            for name, member in public_members(thing).items()
            if isinstance(member, property | cached_property) and not member.__doc__
        }
        assert parameters | computed <= described(thing, "Parameters") | described(
            thing, "Attributes"
        )
    else:
        assert described(thing, "Parameters") == parameters
        assert section(thing, "Returns") or signature.return_annotation in (None, "None")


@every_public_thing
def test_the_example_runs(thing, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pyplot.switch_backend("agg")
    examples = section(thing, "Examples")
    test = doctest.DocTestParser().get_doctest(examples, {}, full_name(thing), None, 0)
    result = doctest.DocTestRunner(verbose=False).run(test)
    pyplot.close("all")
    assert result.attempted > 1 and not result.failed
