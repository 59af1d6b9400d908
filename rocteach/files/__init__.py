"""Score files and rosters, as people and spreadsheets save them."""

from rocteach.files.choices import label_columns, label_values, score_columns
from rocteach.files.columns import find_column
from rocteach.files.errors import ChoiceNeededError
from rocteach.files.labels import obvious_positive
from rocteach.files.roster import read_roster
from rocteach.files.scores import Scores, read_scores, scores_from_table
from rocteach.files.table import read_table

__all__ = [
    "ChoiceNeededError",
    "Scores",
    "find_column",
    "label_columns",
    "label_values",
    "obvious_positive",
    "read_roster",
    "read_scores",
    "read_table",
    "score_columns",
    "scores_from_table",
]
