"""A report on a file of labels and scores: as text, as JSON or as one HTML page."""

from rocteach.reporting.result import Report, report

__all__ = ["Report", "report"]
