"""What a picture should say, by scikit-learn."""

from sklearn.metrics import confusion_matrix


def matrix_and_rates(y_true, y_pred):
    tn, fp, fn, tp = confusion_matrix(y_true, y_pred, labels=[0, 1]).ravel()
    cells = f"TN | {tn:,} | FP | {fp:,} | FN | {fn:,} | TP | {tp:,}"
    fractions = [(tp, tp + fn), (tp, tp + fp), (tp + tn, len(y_true))]
    return [cells, *(f"{part / whole:.3f}" for part, whole in fractions if whole)]
