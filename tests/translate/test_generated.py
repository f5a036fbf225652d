"""Generated programs do the same in Python and in Node.

A grammar makes well-typed programs. Each rule's `<blanks>` name the rules that fill them, and each
type has variables of its own. Floats stay small and exact, so that no tolerance is needed. Results
are compared with their types, and each program changes data that would outlive its run.
"""

import ast
import re
from textwrap import indent

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gdviz.translate.compiler import subset
from tests.translate.sides import agree

#: For each type, the rules with no blanks and then those with them.
GRAMMAR = {
    "int": (
        ["i", "j", "0", "1", "2", "(-3)", "7"],
        """(<int> + <int>) ; (<int> - <int>) ; (<int> * <int> % 11) ; (<int> // 2) ; (<int> % -3)
        (<int> & <int>) ; (<int> | <int>) ; (<int> ^ <int>) ; (<int> << 1) ; (<int> >> 1)
        len(<list>) ; len(<text>) ; len(<dict>) ; round(<num>) ; int(<num>) ; (+bool(<any>))
        math.floor(<num>) ; <text>.find(<text>) ; <list>.count(<num>) ; (<int> or <int>)
        (<large> % 7) ; (~<int>) ; (-<int>) ; int(<whole>) ; (<whole> % 5)""",
    ),
    "large": (
        ["n", "(2**53 - 1)", "(-(3**40))"],
        """(<large> + <large>) ; (<large> - 2**53) ; (int(<int>) + 1) ; (<large> * <large>)
        (<large> // -7) ; (<large> % (2**61 - 1)) ; (<large> ** 2) ; (<large> << 30) ; abs(<large>)
        (<large> >> 40) ; (<large> ^ <large>) ; max(<large>, <large>) ; int(str(<large>))""",
    ),
    "whole": (["np.int64(2)"], "<ints>[<int>] ; <ints>.sum() ; <mask>.sum() ; (<whole> - <int>)"),
    "ints": (
        ["ks", "SHARED[1]", "np.arange(3)"],
        """(<ints> * <int> % 7) ; (<ints> - <ints>) ; (-<ints>) ; (<ints> // <ints>) ; <ints>[::-1]
        (<mask> * <int>) ; <vector>.astype(int) ; np.where(<mask>, <ints>, 1) ; np.asarray(<ints>)
        SHARED[:, <int> % 3] ; SHARED.T[<int>] ; <ints>[[2, 0, 0]]
        <ints>.reshape(3, 1).ravel()""",
    ),
    "mask": (
        ["flags"],
        """(<ints> > <num>) ; (<mask> + <mask>) ; (<mask> * <mask>) ; (~<mask>) ; <mask>[::-1]
        (<mask> @ (SHARED > <int>)) ; (<mask> ^ <bool>) ; <vector>.astype(bool)""",
    ),
    "num": (
        ["x", "y", "0.5", "(-2.25)", "3.0", "box.value"],
        """<int> ; (<num> + <num>) ; (<num> - <num>) ; (<num> * <num> % 8) ; (<num> / 4) ; (-<num>)
        (<num> // 1.5) ; ((<int> % 5) ** 2) ; abs(<num>) ; min(<num>, <num>) ; sum(<list>)
        max(<list>, default=<num>) ; <list>[<int>] ; <dict>.get(<text>, <num>) ; (<num> and <num>)
        (<num> if <any> else <num>) ; note(<num>) ; mix(c=<num>, a=<num>) ; box(<num>) ; box.double
        (lambda a, b=<num>: a - b + x)(<num>) ; spread(*<list>, k=<num>) ; box[<int>] ; bump()
        float(<vector> @ <vector> % 8) ; float(<vector>[<int>]) ; next(iter(<list>), <num>)
        sum(k * <num> % 8 for k in <list>) ; spread(**{"k": <num>}) ; float(<vector>.max())""",
    ),
    "bool": (
        ["True", "False"],
        """(<num> < <num>) ; (<num> <= <num> < <num>) ; (<num> > <num>) ; (<text> >= <text>)
        (<any> == <any>) ; (<any> != <any>) ; (<list> < <list>) ; (not <any>) ; (<any> is None)
        (<any> is not None) ; (<num> in <list>) ; (<text> not in <dict>) ; (<bool> and <bool>)
        any(note(k) > 1 for k in <list>) ; isinstance(<any>, (list, str)) ; bool(<any>)
        (<large> < <large>) ; isinstance(<any>, int) ; (<large> == <large>) ; <mask>[<int>]
        (Pair(<num>) == Pair(<num>, 1)) ; bool((~(<vector> > <num>)).all())""",
    ),
    "text": (
        ["s", "''", "'10'", "'__proto__'", "'a😀 b'", "'</script>`${'"],
        """(<text> + <text>)[:9] ; <text>[<int>:<int>] ; <text>[::-1] ; str(<int>)
        f"{s}-{s!r}"[:9]
        <text>.upper() ; <text>.strip(<text>) ; "-".join(<text>.split()) ; (<text> or <text>)
        <text>.replace(<text>, "$&")[:9] ; <text>[<int>] ; repr(<num>)
        f"{x} {i}" ; format(<num>, ".2g") ; f"{n:,}"[-9:] ; str([<num>, <bool>])""",
    ),
    "list": (
        ["xs[:6]", "[]", "[1, 2.5, -3]", "list(box)"],
        """[<num>, <num>] ; [*<list>, <num>] ; (<list> + <list>) ; (<list> * 2) ; <list>[<int>::2]
        [k + <num> for k in <list> if <any>] ; [a - b for a, b in zip(<list>, <list>)]
        [a + b for a in <list>[:2] for b in range(<int> % 3)] ; list(countdown(<int> % 4))
        sorted(<list>, key=lambda k: k // 2, reverse=not <any>) ; list(<dict>.values())
        [f() for f in [lambda: k for k in <list>]] ; <vector>.tolist() ; list(reversed(<list>))""",
    ),
    "dict": (
        ["d.copy()", "{}"],
        """{<text>: <num>, <text>: <num>} ; {**<dict>, **<dict>}
        {c: n for n, c in enumerate(<text>)}""",
    ),
    "vector": (
        ["v", "START", "np.arange(3.0)"],
        """np.array([<num>, <num>, 0.5]) ; (<vector> + <vector>) ; (<num> * <vector> % 8)
        (-<vector>)
        (<vector> / 2) ; <vector>[::-1]
        np.asarray(<ints>, dtype=float) ; np.asarray(<vector>, dtype=float)
        np.where(<vector> > <num>, <vector>, <num>)
        (np.outer(<vector>, <vector>) % 4).sum(axis=0)""",
    ),
    "any": (["None"], "<num> ; <bool> ; <text> ; <list> ; <dict> ; tuple(<list>) ; (<num>, <any>)"),
    "statement": (
        ["pass", "i, j = j, i", "x, y = y, x"],
        """i = <int> % 9 ; j -= <int> % 3 ; x = y = <num> ; y: float = <num> ; x += <num>
        s = <text>
        xs = <list> ; xs += <list> ; xs.append(<num>) ; xs[<int>] = <num> ; xs[<int>] -= <num>
        d[<text>] = <num> ; v = <vector> ; v -= <vector> ; v[<int>] = <num> ; box.value += <num>
        x, *xs = <list> ; log.append(<any>) ; assert <any>, <text> ; raise ValueError(<text>)
        if <any>:<block>¶else:<block> ; if <any>:<block>¶elif <bool>:<block>
        for i in range(<int> % 4):<block>
        for x in <list>[:3]:<block>¶    if <any>: break¶    note(x)
        for s, y in list(<dict>.items())[:3]:¶    if <bool>: continue<block>
        while fuel.pop() and <any>:<block> ; with np.errstate(all="ignore"):<block>
        try:<block>¶except IndexError:<block>¶else:<block> ; try:<block>¶finally:<block>
        n = <large> % 10**40 ; n += <large> % 10**30 ; ks = <ints> ; ks += <ints>
        ks[<int>] = <num>
        <ints>[<mask>] = <num> ; <ints>[:] = <vector> ; flags = <mask> ; <mask>[<int>] = <num>
        SHARED[<int>][<int>] -= <num> ; SEEN.append(<num>)
        def inner(a=<num>):¶    return a + <num>¶log.append(inner())""",
    ),
}

SETTING = """
SHARED, START, SEEN = np.arange(9).reshape(3, 3) - 4, np.array([1.0, -2, 0.5]), [0]

@dataclass
class Pair:
    a: float
    b: float = 1

class Box:
    def __init__(self, value):
        self.value = value
    @property
    def double(self):
        return 2 * self.value
    def __call__(self, by):
        return self.value + by
    def __getitem__(self, k):
        return self.value - k
    def __iter__(self):
        yield from (self.value, 1)

def mix(a, b=2, c=3):
    return a + 2 * b - c

def spread(*values, k=0, **more):
    return len(values) + k

def countdown(n):
    while n > 0:
        yield n
        n -= 1

def main():
    i, j, x, y, s, xs, d = 1, -2, 0.5, 4.0, "é", [3, 1, 2], {"2": 1.5}
    v, box, log, fuel, bumps = np.ones(3), Box(1.5), [], [0, 1, 1, 0, 1], 0
    n, ks, flags = 2**64, np.array([1, 0, -2]), np.array([True, False, True])
    def note(value):
        log.append(value)
        return value
    def bump():
        nonlocal bumps
        bumps += 1
        return bumps
"""
GUARDED = """try:<block>
except (IndexError, ValueError):
    log.append("raised")
"""
RESULT = "return [i, j, x, y, s, xs, d, v, box.value, log, n, ks, flags, SHARED, START, SEEN]"
RULES = {name: re.split(r" ; |\n\s*", rules) for name, (_, rules) in GRAMMAR.items()}


def expand(rule, random, depth):
    def fill(blank):
        if blank[1] == "block":
            lines = [expand("<statement>", random, depth - 1) for _ in range(random.randint(1, 2))]
            return "\n" + indent("\n".join(lines), "    ")
        is_leaf = depth <= 0 or random.random() < 0.1
        chosen = random.choice(GRAMMAR[blank[1]][0] if is_leaf else RULES[blank[1]])
        return expand(chosen, random, depth - 1)

    return re.sub(r"<([a-z]+)>", fill, rule.replace("¶", "\n"))


def program(rules, random):
    body = "".join(
        GUARDED.replace("<block>", "\n" + indent(expand(rule, random, 3), "    ")) for rule in rules
    )
    return SETTING + indent(body + RESULT, "    ")


@settings(max_examples=300, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.sampled_from(RULES["statement"]), min_size=4, max_size=10),
    st.randoms(use_true_random=True),
)
def test_generated_programs_agree(rules, random):
    agree(program(rules, random))


def test_the_grammar_has_every_construct():
    leaves = {name: leaves[0] for name, (leaves, _) in GRAMMAR.items()} | {"block": "\n    pass"}
    rules = [rule.replace("¶", "\n") for rules in RULES.values() for rule in rules]
    sources = [SETTING, *(re.sub(r"<([a-z]+)>", lambda b: leaves[b[1]], rule) for rule in rules)]
    used = {type(node) for source in sources for node in ast.walk(ast.parse(source))}
    families = ast.stmt, ast.expr, ast.operator, ast.cmpop, ast.unaryop, ast.boolop
    every = {kind for family in families for kind in family.__subclasses__()}
    # Imports are carried out at build time; the rest are asynchronous, or newer than Python 3.11.
    apart = "Import|Async|Await|TryStar|TypeAlias|TemplateStr|Interpolation"
    wanted = {kind for kind in every - set(subset.REFUSED) if not re.match(apart, kind.__name__)}
    assert wanted <= used
