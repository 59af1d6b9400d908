"""What a report is given, as a table and the names of its columns."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import filterfalse
from pathlib import Path
from typing import Any

import pandas as pd

from rocteach.files import Scores, find_column, read_table
from rocteach.files.cells import as_text, quoted
from rocteach.files.columns import mentions_result, without_copies
from rocteach.files.groups import could_name_clusters, holds_codes
from rocteach.files.predictions import MOST_CLASSES, Predictions
from rocteach.files.scores import find_columns
from rocteach.language import tr
from rocteach.metrics.arrays import as_array, as_column, column_names, require_paired
from rocteach.metrics.classes import multiclass_cases


@dataclass(frozen=True)
class Roles:
    """The columns that were named for each part, or with arrays the values themselves."""

    label: Any
    scores: Any
    predicted: Any
    cluster: Any
    by: Any

    @property
    def sorting(self) -> list[Hashable]:
        return [name for name in (self.cluster, self.by) if name is not None and name is not False]


def is_array(source: object) -> bool:
    is_table = hasattr(source, "columns") or isinstance(source, Mapping)
    is_file = isinstance(source, str | bytes | os.PathLike) or hasattr(source, "read")
    return hasattr(source, "__len__") and not is_table and not is_file


def path_of(source: object) -> Path | None:
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if is_array(source) or not isinstance(name, str | os.PathLike):
        return None
    path = Path(name).expanduser().absolute()
    return path if path.is_file() else None


def as_list(given: Any) -> list[Any]:
    if given is None:
        return []
    is_several = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    return list(given) if is_several else [given]


def table_of(source: Any, sheet: str | None, decimal: str | None) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        return _with_ids_of_index(without_copies(source))
    if hasattr(source, "columns"):  # such as a polars DataFrame
        return pd.DataFrame({name: source[name].to_numpy() for name in source.columns})
    if isinstance(source, Mapping):
        return _side_by_side(source)
    return read_table(source, as_text=decimal is not None, sheet=sheet)


def _with_ids_of_index(source: pd.DataFrame) -> pd.DataFrame:
    table = source.copy(deep=False)
    for level, name in enumerate(source.index.names):
        ids = source.index.get_level_values(level)
        is_headed = could_name_clusters(name)
        heading = name if is_headed else f"{name or 'index'} id"
        if heading not in table.columns and (is_headed or holds_codes(pd.Series(ids))):
            table[heading] = ids
    return table


def table_of_arrays(y_true: Any, given: Roles, classes: Any) -> tuple[pd.DataFrame, Roles]:
    """The scores come second, where a table has the name of its label column, or as `score`."""
    y_score = given.label if given.scores is None else given.scores
    arrays = {"predicted": given.predicted, "cluster": given.cluster, "by": given.by}
    arrays = {key: each for key, each in arrays.items() if each is not None and each is not False}
    scores = {} if y_score is None else _score_arrays(y_true, y_score, classes)
    # A score column may well be called "predicted".
    names = {key: f"({key})" if key in scores else key for key in ("y_true", *arrays)}
    label = names.pop("y_true")
    table = _side_by_side({label: y_true, **scores, **{names[k]: v for k, v in arrays.items()}})
    return table, replace(given, label=label, scores=list(scores), **names)


def _score_arrays(y_true: Any, y_score: Any, classes: Any) -> dict[Any, Any]:
    if isinstance(y_score, Mapping):
        return dict(y_score)
    if classes is None and column_names(y_score):
        return {name: y_score[name] for name in y_score.columns}
    shape = as_array(y_score, "y_score").shape
    if len(shape) != 2 or shape[1] <= 2:
        return {"y_score": y_score}
    names, _, scores = multiclass_cases(y_true, y_score, classes)
    return {as_text(name): column for name, column in zip(names, scores.T, strict=True)}


def _side_by_side(arrays: Mapping[Any, Any]) -> pd.DataFrame:
    columns = {}
    for name, values in arrays.items():
        column = as_column(values, str(name))
        first, *_ = arrays
        require_paired(arrays[first], values, str(name), first=str(first))
        # An ordered categorical keeps its order.
        columns[name] = values.array if isinstance(values, pd.Series) else column
    return pd.DataFrame(columns)


def settle(table: pd.DataFrame, given: Roles) -> Roles:
    """The table's own names for the columns, with the label chosen if it was not named."""
    scores, most = as_list(given.scores), MOST_CLASSES
    if len(scores) > most:
        raise too_many_scores(most)
    others = {
        key: find_column(table, name)
        for key in ("predicted", "cluster", "by")
        if (name := getattr(given, key)) is not None and name is not False
    }
    roles = replace(given, **others)
    # To set aside a column headed like a label or a score would pass its role to another.
    table.attrs["sorting_columns"] = tuple(filterfalse(mentions_result, roles.sorting))
    predicted = [] if roles.predicted is None else [roles.predicted]
    label, _ = find_columns(table, roles.label, scores + predicted)
    return replace(roles, label=label, scores=find_columns(table, label, scores)[1])


def other_columns(
    table: pd.DataFrame, roles: Roles, cases: Predictions | list[Scores]
) -> pd.DataFrame:
    """The cases' columns other than those that are judged."""
    if isinstance(cases, Predictions):
        kept, used = cases.kept, [cases.label, cases.predicted, *cases.columns]
    else:
        kept, used = cases[0].kept, [cases[0].label, *(column.score for column in cases)]
    for name in roles.sorting:
        if str(name) in used:
            column = quoted(name)
            raise ValueError(
                tr(
                    "Column {column} is being judged, so it cannot also sort the rows. Choose "
                    "another for cluster= (--cluster) or by= (--by).",
                    column=column,
                )
            )
    rest = table.loc[:, [str(name) not in used for name in table.columns]]
    return rest if kept.all() else rest[kept]


def too_many_scores(most: int) -> ValueError:
    return ValueError(
        tr(
            "score takes the names of columns, not their contents, and at most {most} of them.",
            most=most,
        )
    )
