"""Parameter lists, and matching arguments to them at build time.

Every parameter is positional in JavaScript, in Python's order, and `undefined` asks for the
default. Only those that follow `*args` are different: they travel together as a last argument.
"""

import ast
from collections.abc import Callable, Mapping
from inspect import CO_VARARGS, CO_VARKEYWORDS


class Signature(list[str]):
    """Parameters in the runtime's notation, such as `x rate= *args seed= **options`."""

    @staticmethod
    def of_function(function: Callable[..., object], is_method: bool = False) -> "Signature":
        """Return the parameters of a live function."""
        code, optional = function.__code__, defaults(function)
        count = code.co_argcount + code.co_kwonlyargcount
        words = [name + "=" * (name in optional) for name in code.co_varnames[:count]]
        starred = iter(code.co_varnames[count:])
        if code.co_flags & CO_VARARGS:
            words.insert(code.co_argcount, "*" + next(starred))
        if code.co_flags & CO_VARKEYWORDS:
            words.append("**" + next(starred))
        return Signature(words[is_method:])

    @staticmethod
    def of_syntax(node: ast.arguments) -> tuple["Signature", dict[str, ast.expr]]:
        """Return the parameters of a definition, and the expressions for their defaults."""
        first = [parameter.arg for parameter in node.posonlyargs + node.args]
        last = [parameter.arg for parameter in node.kwonlyargs]
        optional = dict(zip(first[len(first) - len(node.defaults) :], node.defaults))
        optional |= {name: value for name, value in zip(last, node.kw_defaults) if value}
        star = ["*" + node.vararg.arg] if node.vararg else []
        stars = ["**" + node.kwarg.arg] if node.kwarg else []
        words = [name + "=" * (name in optional) for name in first + star + last + stars]
        return Signature(words), optional

    @property
    def names(self) -> list[str]:
        """The parameters' names alone."""
        return [word.strip("*=") for word in self]

    @property
    def star(self) -> int | None:
        """The index of `*args`."""
        return next((i for i, word in enumerate(self) if word.count("*") == 1), None)

    @property
    def is_variadic(self) -> bool:
        """Whether there is `*args` or `**options`."""
        return any(word[0] == "*" for word in self)

    @property
    def has_places(self) -> bool:
        """Whether each keyword has a fixed place: no `**options`, and nothing before `*args`."""
        return not (self.star or any(word.startswith("**") for word in self))

    def check(self, count: str) -> list[str]:
        """Return what the runtime's `arity` needs to check a `count` of positional arguments."""
        least = sum(word[0] != "*" and word[-1] != "=" for word in self[: self.star])
        most = str(len(self)) if self.star is None else "1/0"
        return [count, str(least), most][: 2 if most == str(least) else 3]

    def complaint(self, count: int, keywords: list[str]) -> str | None:
        """Say what is wrong with `count` positional arguments and these keywords, if anything."""
        star = self.star
        leading = [word for word in self[:star] if word[0] != "*"]
        if count > len(leading) and star is None:
            return f"takes at most {len(leading)} arguments"
        unfilled = [word for word in self[min(count, len(leading)) :] if word[0] != "*"]
        if not (self and self[-1].startswith("**")):
            for keyword in keywords:
                if keyword not in unfilled and keyword + "=" not in unfilled:
                    return f"cannot take '{keyword}=' here"
        missing = [word for word in unfilled if word[-1] != "=" and word not in keywords]
        return f"needs '{missing[0]}'" if missing else None


def defaults(function: Callable[..., object]) -> Mapping[str, object]:
    """Return a live function's default values by name."""
    code, values = function.__code__, function.__defaults__ or ()
    names = code.co_varnames[code.co_argcount - len(values) : code.co_argcount]
    return dict(zip(names, values)) | (function.__kwdefaults__ or {})
