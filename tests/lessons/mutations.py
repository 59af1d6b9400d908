"""Solutions with one small slip each, such as a beginner makes."""

import ast
import copy

_OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult, ast.BitXor],
    ast.BitAnd: [ast.BitOr],
    ast.Eq: [ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE, ast.Lt],
    ast.Gt: [ast.GtE, ast.Lt],
}
_CONFUSED = [
    {"mean", "sum", "std"},
    {"min", "max"},
    {"tp", "fp", "fn", "tn"},
    {"low", "high"},
    {"tpr", "fpr"},
    {"unique", "sort", "argsort"},
    {"raw", "standardized"},
    {"val_loss", "loss", "val_accuracy"},
]


def mutants(source):
    """Every distinct text that differs from `source` by one slip."""
    tree = ast.parse(source)
    names = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    names |= {
        node.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    found = set()
    for place, node in enumerate(ast.walk(tree)):
        for slip in _slips(node, names):
            changed = copy.deepcopy(tree)
            target = list(ast.walk(changed))[place]
            target.__class__, target.__dict__ = type(slip), vars(slip)
            found.add(ast.unparse(changed))
    return sorted(found - {ast.unparse(tree)})


def _slips(node, names):
    match node:
        case ast.BinOp(left, operator, right):
            others = [ast.BinOp(left, other(), right) for other in _others(operator)]
            return [left, right, ast.BinOp(right, operator, left), *others]
        case ast.Compare(left, [operator], rights):
            return [left, *(ast.Compare(left, [other()], rights) for other in _others(operator))]
        case ast.UnaryOp(_, inside):
            return [inside]
        case ast.Subscript(inside, _, ast.Load()):
            return [inside]
        case ast.Constant(int() | float() as number):
            return [ast.Constant(number + step) for step in (-1, 1)]
        case ast.Constant(str(word)):
            return [ast.Constant(other) for other in _confused_with(word)]
        case ast.Attribute(inside, word, context):
            return [ast.Attribute(inside, other, context) for other in _confused_with(word)]
        case ast.Name(name, ast.Load()) if name in names:
            return [ast.Name(other, ast.Load()) for other in names]
        case ast.Call(function, arguments, keywords):
            return [
                function,
                ast.Call(function, arguments, []),
                ast.Call(function, arguments[::-1], keywords),
                *arguments[:1],
            ]
        case ast.Return(value):
            return [ast.Expr(value)]
    return []


def _others(operator):
    return _OPERATORS.get(type(operator), [])


def _confused_with(word):
    return [other for group in _CONFUSED if word in group for other in group]
