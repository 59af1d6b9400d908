"""One function a picture. Each takes `ax`, or makes its own, and returns it."""

from rocteach.plot.areas import partial_area, straight_precision, trapezoids
from rocteach.plot.crowd import crowd
from rocteach.plot.curves import precision_recall, roc, roc_points, roc_space
from rocteach.plot.epochs import training
from rocteach.plot.histogram import scores
from rocteach.plot.images import gallery
from rocteach.plot.matrix import confusion
from rocteach.plot.means import two_means
from rocteach.plot.multiclass import class_curves, class_matrix, class_scores
from rocteach.plot.pairing import pair_grid
from rocteach.plot.plane import boundary, points, surface
from rocteach.plot.pricing import cost_curve, cost_lines, hull
from rocteach.plot.reliability import calibration
from rocteach.plot.simulations import auc_spread, luck, optimism
from rocteach.plot.squashing import sigmoid
from rocteach.plot.stepwise import queue, walk
from rocteach.plot.style import panels
from rocteach.plot.sweeps import net_benefit, trade_off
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
