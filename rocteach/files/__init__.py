"""Score files and rosters, as people and spreadsheets save them."""

from rocteach.files.columns import find_column
from rocteach.files.table import read_table

__all__ = ["find_column", "read_table"]
