"""What the names in one function stand for."""

import ast
import builtins
from dataclasses import dataclass
from importlib import import_module
from importlib.util import resolve_name
from types import CellType, FunctionType, ModuleType
from typing import TYPE_CHECKING, cast

from gdviz.translate.compiler.obstacles import Place, SubsetError
from gdviz.translate.compiler.source import Module, mentions
from gdviz.translate.compiler.subset import REFUSED, Kind

if TYPE_CHECKING:
    from gdviz.translate.compiler.program import Program


@dataclass
class Known:
    """A value that is fixed at build time."""

    value: object


class Scope:
    """A function's or a comprehension's names, inside the live function that holds it."""

    def __init__(
        self,
        program: "Program",
        function: FunctionType,
        module: Module,
        parent: "Scope | None" = None,
    ) -> None:
        self.program, self.function, self.module, self.parent = program, function, module, parent
        self.use, self.boxed, self.unboxed = program.use, program.boxed, program.unboxed
        #: The local variables, each with the kind that all its values have. A float has no box.
        self.locals: dict[str, Kind] = {}
        #: The names in JavaScript of those that have been mentioned so far, in that order.
        self.spelled: dict[str, str] = {}
        #: Those, and the names of the outer variables that it mentions, which it must not hide.
        self.taken: set[str] = set()
        self.imports: dict[str, Known] = {}
        self._callees: dict[ast.Call, object] = {}
        #: The variables that may be read before they are assigned.
        self.doubtful: set[str] = set()
        #: A method's first parameter, unless it is assigned, and its class.
        self.receiver: tuple[str | None, type | None] = None, None
        #: In a library's code, the variables that this program gives only one value.
        self.settled: dict[str, object] | None = parent.settled if parent else None
        self.is_comprehension = False
        self.is_generator = False
        #: What a `return` without a value gives.
        self.nothing = "null"

    def child(self, node: ast.AST) -> "Scope":
        """Return the scope of a function or a comprehension that is nested in this one."""
        inner = Scope(self.program, self.function, self.module, self)
        inner.taken = {self.local(name) for name in mentions(node) if self.owner(name)}
        return inner

    def place(self, node: ast.AST) -> Place:
        """Return where `node` is."""
        return Place(self.function.__code__.co_filename, node)

    def refusal(self, node: ast.AST, what: str = "") -> SubsetError:
        """Return the error for `node`, which is called `what`, or else by its name in the table."""
        what = what or REFUSED.get(type(node), f"this syntax ({type(node).__name__})")
        return self.place(node).refusal(what)

    def temporary(self) -> str:
        """Return a fresh variable, which is the function's even if a comprehension asks for it."""
        scopes = [self]
        while scopes[-1].is_comprehension:
            scopes.append(cast("Scope", scopes[-1].parent))
        key = f"${len(scopes[-1].spelled) + 1}"
        name = self.program.names.local(key, set[str]().union(*(it.taken for it in scopes)))
        scopes[-1].spelled[key] = name
        for scope in scopes:
            scope.taken.add(name)
        return name

    def holding(self, variable: str) -> ast.Name:
        """Return syntax that reads a variable which only the JavaScript has."""
        self.locals[f"${variable}"] = None
        return ast.Name(f"${variable}")

    def local(self, name: str) -> str:
        """Return the name in JavaScript of a local variable."""
        owner = self.owner(name)
        if owner is None or name.startswith("$"):
            return name.removeprefix("$")
        if name not in owner.spelled:
            owner.spelled[name] = self.program.names.local(name, owner.taken)
        return owner.spelled[name]

    def owner(self, name: str) -> "Scope | None":
        """Return the scope that binds `name`, unless it belongs to the live function."""
        if name in self.locals or name in self.imports:
            return self
        return self.parent and self.parent.owner(name)

    def cell(self, name: str) -> CellType | None:
        """Return the live function's closure cell for `name`."""
        names = self.function.__code__.co_freevars
        return (self.function.__closure__ or ())[names.index(name)] if name in names else None

    def variable(self, node: ast.Name) -> str:
        """Return the JavaScript for a name that is not `known`."""
        code = self.function.__code__
        # A variable that only Python knows of is bound by syntax that is itself an obstacle.
        if self.owner(node.id) or node.id in (*code.co_varnames, *code.co_cellvars):
            return self.local(node.id)
        if (cell := self.cell(node.id)) is None:
            raise self.place(node).fault(f"name '{node.id}' is not defined")
        return self.program.values.variable(cell, node.id, self.place(node))

    def known(self, node: ast.AST) -> Known | None:
        """Return the value of a global, a captured constant, or a module's or class's attribute."""
        if isinstance(node, ast.Attribute):
            holder = self.known(node.value)
            if not holder or not isinstance(holder.value, ModuleType | type):
                return None
            exists = hasattr(holder.value, node.attr)
            return Known(getattr(holder.value, node.attr)) if exists else None
        if not isinstance(node, ast.Name):
            return None
        if owner := self.owner(node.id):
            return owner.imports.get(node.id)
        if (cell := self.cell(node.id)) is not None:
            return None if node.id in self.module.nonlocals else Known(cell.cell_contents)
        for namespace in self.function.__globals__, vars(builtins):
            if node.id in namespace:
                return Known(namespace[node.id])
        return None

    def callee(self, node: ast.AST) -> object:
        """Return the function that `node` calls, if it is a call and that is known."""
        if not isinstance(node, ast.Call):
            return None
        if node not in self._callees:
            known = self.known(node.func)
            self._callees[node] = known and known.value
        return self._callees[node]

    def class_of(self, node: ast.expr) -> type | None:
        """Return the class of a value, if it is sure to be a method's own record."""
        if isinstance(node, ast.Name) and (owner := self.owner(node.id)):
            name, cls = owner.receiver
            return cls if name == node.id else None
        return None

    def add_import(self, node: ast.Import | ast.ImportFrom) -> None:
        """Carry out an import inside a function now, since the browser cannot."""
        for alias in node.names:
            if isinstance(node, ast.Import):
                name = alias.asname or alias.name.partition(".")[0]
                module = import_module(alias.name)
                self.imports[name] = Known(module if alias.asname else import_module(name))
            else:
                relative = "." * node.level + (node.module or "")
                path = resolve_name(relative, self.function.__globals__.get("__package__"))
                value = getattr(__import__(path, fromlist=[alias.name]), alias.name)
                self.imports[alias.asname or alias.name] = Known(value)
