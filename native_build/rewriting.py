"""Rewrites a module, for mypyc's eyes only, where mypyc would be slow or differ from Python.

This lets the source stay ordinary Python. No rewrite changes what the module does.
"""

import ast
import re
from collections import Counter
from typing import Any

_TYPE_MAKERS = {"TypeVar", "NewType", "ParamSpec"}
# mypyc makes a plain loop of a generator expression in these, or they run it to its end at once.
_CONSUMERS = {
    "all", "any", "next", "sum", "min", "max", "sorted", "list", "tuple", "set", "frozenset",
    "dict", "fromkeys", "join", "Counter", "median", "fmean", "around", "BoxIndex",
}  # fmt: skip
_NO_PARAMETER = re.compile(r"ClassVar|field\(init=False\)")
_IMPORTS = """
import typing as _typing
from itertools import chain as _chain
if _typing.TYPE_CHECKING:
    from mypy_extensions import mypyc_attr
"""


def for_mypyc(source: str) -> str:
    """Returns the source that mypyc should compile in place of `source`."""
    module: ast.Module = _LazyGenerators().visit(ast.parse(source))
    _make_constants_final(module)
    _avoid_crashes(module)
    for node in module.body:
        if isinstance(node, ast.ClassDef):
            if not node.bases:
                _make_constants_final(node)
            _cache_properties(node)
            _write_out_init(node)
            _allow_copies(node)
    module.body[1:1] = ast.parse(_IMPORTS).body  # after the docstring
    return ast.unparse(ast.fix_missing_locations(module))


class _LazyGenerators(ast.NodeTransformer):
    """Keeps generator expressions lazy, where mypyc would make a list of each at once."""

    def __init__(self) -> None:
        self._consumed: set[ast.AST] = set()

    def visit(self, node: ast.AST) -> Any:
        match node:
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[first, *_]):
                if name in _CONSUMERS:
                    self._consumed.add(first)
            case ast.Assign(targets=[ast.Tuple()], value=value) | ast.Starred(value=value):
                self._consumed.add(value)
        self.generic_visit(node)
        if isinstance(node, ast.GeneratorExp) and node not in self._consumed:
            return _lazily(node.elt, node.generators)
        return node


def _lazily(element: ast.expr, loops: list[ast.comprehension]) -> ast.expr:
    """Returns an iterator that runs the first loop's body for one item at a time."""
    first, *inner = loops
    one_item = ast.comprehension(first.target, _expression("(_item,)"), first.ifs, 0)
    body = ast.ListComp(_lazily(element, inner) if inner else element, [one_item])
    flat = (
        f"_chain.from_iterable(map(lambda _item: {ast.unparse(body)}, {ast.unparse(first.iter)}))"
    )
    return _expression(f"_chain.from_iterable({flat})" if inner else flat)


def _avoid_crashes(module: ast.Module) -> None:
    """Wraps the right side of `x in (*a, *b)` in a call, since mypyc 2.5 crashes on it bare."""
    for node in ast.walk(module):
        match node:
            case ast.Compare(
                ops=[ast.In() | ast.NotIn()],
                comparators=[ast.Tuple(elts=items) | ast.List(elts=items)],
            ):
                if any(isinstance(item, ast.Starred) for item in items):
                    node.comparators = [_expression(f"list({ast.unparse(node.comparators[0])})")]


def _make_constants_final(scope: ast.Module | ast.ClassDef) -> None:
    """Marks `UPPER_CASE = …` as `Final`, so that it is built in and not looked up at each use."""
    stores = Counter(
        node.id
        for node in ast.walk(scope)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    )
    body: list[ast.stmt] = []
    for statement in scope.body:
        pairs = _assigned(statement)
        if pairs and all(name.isupper() and stores[name] == 1 for name, _ in pairs):
            for name, value in pairs:
                # mypyc 2.5 takes a final tuple for one that was never set, if it knows of floats.
                kind = "[_typing.Any]" if value.startswith("(") else ""
                body.append(_statement(f"{name}: _typing.Final{kind} = {value}"))
        else:
            body.append(statement)
    scope.body = body


def _assigned(statement: ast.stmt) -> list[tuple[str, str]]:
    """Returns each name that a plain assignment sets, with the source of its value."""
    match statement:
        case ast.Assign(value=ast.Call(func=ast.Name(id=maker))) if maker in _TYPE_MAKERS:
            return []
        case ast.Assign(targets=[ast.Name(id=name)], value=value):
            return [(name, ast.unparse(value))]
        case ast.Assign(targets=[ast.Name(), ast.Name(), *_] as names, value=ast.Constant() as one):
            return [(ast.unparse(name), ast.unparse(one)) for name in names]
        case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
            return [(ast.unparse(n), ast.unparse(v)) for n, v in zip(names, values, strict=True)]
    return []


def _cache_properties(owner: ast.ClassDef) -> None:
    """Spells out each `cached_property`, which mypyc takes for a property with no cache."""
    for method in list(owner.body):
        if isinstance(method, ast.FunctionDef) and "cached_property" in _decorators(method):
            name, kind = method.name, ast.unparse(method.returns or ast.Constant("_typing.Any"))
            method.name, method.decorator_list = f"_compute_{name}", []
            owner.body += ast.parse(
                f"@property\n"
                f"def {name}(self) -> {kind}:\n"
                f"    if self._cached_{name} is None:\n"
                f"        self._cached_{name} = [self._compute_{name}()]\n"
                f"    return self._cached_{name}[0]\n"
                f"@{name}.setter\n"
                f"def {name}(self, value: {kind}) -> None:\n"
                f"    self._cached_{name} = [value]\n"
            ).body
            # Set in __init__, where a dataclass does not take it for a field.
            cache = f"self._cached_{name}: list[{kind}] | None = None"
            _init_of(owner).body.insert(0, _statement(cache))


def _write_out_init(owner: ast.ClassDef) -> None:
    """Gives a dataclass a compiled `__init__`, in place of the interpreted one that it makes."""
    if (decorator := _dataclass_decorator(owner)) and "frozen" not in ast.unparse(decorator):
        _init_of(owner)


def _init_of(owner: ast.ClassDef) -> ast.FunctionDef:
    """Returns the class's `__init__`, after adding the one that it would have had, if need be."""
    for node in owner.body:
        if isinstance(node, ast.FunctionDef) and node.name == "__init__":
            return node
    decorator = _dataclass_decorator(owner)
    if owner.bases:
        raise NotImplementedError(f"{owner.name} has a base class, so it needs its own __init__.")
    parameters, lines = ["self"], ["pass"]
    for node in owner.body if decorator else ():
        if isinstance(node, ast.AnnAssign) and not _NO_PARAMETER.search(ast.unparse(node)):
            parameter, value = _parameter(node)
            parameters.append(parameter)
            lines.append(f"self.{ast.unparse(node.target)} = {value}")
    if any(getattr(node, "name", "") == "__post_init__" for node in owner.body):
        lines.append("self.__post_init__()")
    init = _statement(f"def __init__({', '.join(parameters)}) -> None: {'; '.join(lines)}")
    assert isinstance(init, ast.FunctionDef)
    methods = [i for i, node in enumerate(owner.body) if isinstance(node, ast.FunctionDef)]
    owner.body.insert(min(methods, default=len(owner.body)), init)
    if decorator:
        keywords = decorator.keywords if isinstance(decorator, ast.Call) else []
        without_init = [*keywords, ast.keyword("init", ast.Constant(False))]
        owner.decorator_list = [ast.Call(ast.Name("dataclass"), [], without_init)]
    return init


def _parameter(field: ast.AnnAssign) -> tuple[str, str]:
    """Returns a dataclass field's parameter in `__init__`, and the value that it is given there."""
    name, annotation = ast.unparse(field.target), field.annotation
    kind = (
        str(annotation.value) if isinstance(annotation, ast.Constant) else ast.unparse(annotation)
    )
    match field.value:
        case None:
            return f"{name}: {kind!r}", name
        case ast.Call(func=ast.Name(id="field"), keywords=keywords):
            given = {keyword.arg: ast.unparse(keyword.value) for keyword in keywords}
            if factory := given.get("default_factory"):
                optional = f"{kind} | None"
                return (
                    f"{name}: {optional!r} = None",
                    f"({factory})() if {name} is None else {name}",
                )
            default = f" = {given['default']}" if "default" in given else ""
            return f"{name}: {kind!r}{default}", name
    return f"{name}: {kind!r} = {ast.unparse(field.value)}", name


def _allow_copies(owner: ast.ClassDef) -> None:
    """Lets `copy` and `pickle` make an instance without calling its `__init__`."""
    if not owner.bases:
        owner.decorator_list.append(_expression("mypyc_attr(serializable=True)"))


def _dataclass_decorator(owner: ast.ClassDef) -> ast.expr | None:
    return next((d for d in owner.decorator_list if ast.unparse(d).startswith("dataclass")), None)


def _decorators(function: ast.FunctionDef) -> list[str]:
    return [ast.unparse(decorator) for decorator in function.decorator_list]


def _statement(source: str) -> ast.stmt:
    return ast.parse(source).body[0]


def _expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body
