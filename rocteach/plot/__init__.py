"""One function a picture. Each takes `ax`, or makes its own, and returns it."""

from rocteach.plot.areas import partial_area, straight_precision, trapezoids
from rocteach.plot.costs import cost_curve, cost_lines, hull
from rocteach.plot.curves import precision_recall, roc, roc_points, roc_space
from rocteach.plot.histogram import scores
from rocteach.plot.images import gallery
from rocteach.plot.matrix import confusion, two_means
from rocteach.plot.models import sigmoid, training
from rocteach.plot.multiclass import class_curves, class_matrix, class_scores
from rocteach.plot.pairs import pair_grid
from rocteach.plot.people import crowd
from rocteach.plot.plane import boundary, points, surface
from rocteach.plot.reliability import calibration
from rocteach.plot.simulations import auc_spread, luck, optimism
from rocteach.plot.stepwise import queue, walk
from rocteach.plot.style import panels
from rocteach.plot.thresholds import net_benefit, trade_off
from rocteach.plot.uncertainty import band, coverage, intervals

__all__ = [
    "auc_spread",
    "band",
    "boundary",
    "calibration",
    "class_curves",
    "class_matrix",
    "class_scores",
    "confusion",
    "cost_curve",
    "cost_lines",
    "coverage",
    "crowd",
    "gallery",
    "hull",
    "intervals",
    "luck",
    "net_benefit",
    "optimism",
    "pair_grid",
    "panels",
    "partial_area",
    "points",
    "precision_recall",
    "queue",
    "roc",
    "roc_points",
    "roc_space",
    "scores",
    "sigmoid",
    "straight_precision",
    "surface",
    "trade_off",
    "training",
    "trapezoids",
    "two_means",
    "walk",
]
