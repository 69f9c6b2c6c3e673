"""Takes the body out of a function of ``mldict.ml``, for a student to write."""

import ast
import re
from dataclasses import dataclass, replace
from itertools import takewhile
from textwrap import dedent

from mldict.errors import nearest
from mldict.export.helpers import helpers_of
from mldict.export.library import Definition, ExportError, Library, Names
from mldict.export.rules import global_names

ML = "mldict.ml"
EMPTY = "raise NotImplementedError  # Write your version in place of this line."
PLUMBING = re.compile(r"_?(as|require)_\w+|column_names|match_columns")


@dataclass(frozen=True)
class Lab:
    """A function to be written. A method is written as a function that takes ``self``."""

    name: str
    """``softmax``, or ``Ridge.fit``."""
    module: str
    stub: str
    """Its signature, its docstring, the lines that only convert its input, and an empty body."""
    about: str
    """For a method: its class's docstring, which often has the formula, and ``__init__``."""
    helpers: tuple[tuple[str, str], ...]
    """The call and the docstring of each function and class that the library's version uses."""
    scope: tuple[str, ...]
    """All the names of its module that the library's version uses."""


def make_lab(library: Library, name: str) -> Lab:
    """Refuses a name that is not a public function, or a method that its class defines."""
    found, node = _find(library, name)
    given = [node.body[0], *takewhile(_is_plumbing, node.body[1:-1])]
    stub = dedent("\n".join(found.source.split("\n")[node.lineno - 1 : given[-1].end_lineno]))
    own = library.names(found.module).keys() - {found.name}
    scope = sorted(global_names(solution(library, name))[0] & own)
    helpers = helpers_of(library, found, node, node.body[len(given) :])
    about = _about(found) if "." in name else ""
    return Lab(name, found.module, f"{stub}\n    {EMPTY}", about, helpers, tuple(scope))


def solution(library: Library, name: str) -> str:
    """The library's own version, as a student would write it."""
    found, node = _find(library, name)
    return dedent("\n".join(found.source.split("\n")[node.lineno - 1 : node.end_lineno]))


class Without(Library):
    """The library with one body taken out, and so without what only that body needs."""

    def __init__(self, library: Library, lab: Lab) -> None:
        super().__init__(library.package)
        self.whole, self.lab = library, lab
        self.path, self.files, self.loads = library.path, library.files, library.loads

    def _names(self, module: str) -> Names:
        if module != self.lab.module:
            return self.whole.names(module)
        found, node = _find(self.whole, self.lab.name)
        lines, stub = found.source.split("\n"), self.lab.stub.replace(EMPTY, EMPTY.split("  #")[0])
        indented = [(" " * node.col_offset + line).rstrip() for line in stub.split("\n")]
        lines[node.lineno - 1 : node.end_lineno] = indented
        return self.whole.names(module) | {found.name: replace(found, source="\n".join(lines))}


def _find(library: Library, name: str) -> tuple[Definition, ast.FunctionDef]:
    owner, dot, method = name.partition(".")
    if owner not in (public := library.names(ML)):
        raise ExportError(f"mldict.ml has no {owner!r}.{nearest(owner, public)}")
    found = library.find(ML, owner)
    node: ast.stmt = ast.parse(found.source).body[0]
    if isinstance(node, ast.ClassDef):
        methods = {part.name: part for part in node.body if isinstance(part, ast.FunctionDef)}
        methods = {each: part for each, part in methods.items() if each[0] != "_"}
        if method not in methods:
            known = ", ".join(f"{owner}.{each}" for each in methods)
            raise ExportError(
                f"name a method that {owner} itself defines: {known or 'it has none'}"
            )
        node = methods[method]
    elif dot:
        raise ExportError(f"{owner} is not a class")
    if not isinstance(node, ast.FunctionDef) or node.decorator_list:
        raise ExportError(f"{name} is not a plain function or method")
    if not ast.get_docstring(node):
        raise ExportError(f"{name} needs a docstring, to tell the student what to write")
    if "super" in global_names(ast.unparse(node))[0]:
        raise ExportError(f"{name} calls super(), which a function outside its class cannot")
    return found, node


def _is_plumbing(node: ast.AST) -> bool:
    """Whether it only converts or refuses input. Any arithmetic may be part of the answer."""
    match node:
        case ast.If(body=[ast.Raise()], orelse=[]):
            return True
        case ast.Assign(value=value) | ast.Expr(value):
            return _is_plumbing(value)
        case ast.Tuple(parts):
            return all(map(_is_plumbing, parts))
        case ast.Call(ast.Name(name)) if PLUMBING.fullmatch(name):
            return not any(isinstance(part, ast.BinOp) for part in ast.walk(node))
    return False


def _about(found: Definition) -> str:
    """The class down to the end of ``__init__``, which says what ``self`` holds."""
    body = [part for top in ast.parse(found.source).body for part in getattr(top, "body", ())]
    last = next((part for part in body if getattr(part, "name", "") == "__init__"), body[0])
    return "\n".join(found.source.split("\n")[: last.end_lineno])
