"""The TeX commands that a figure's text can hold, and the characters that stand for them."""


def _table(text: str) -> dict[str, str]:
    """Read words that each end on their character."""
    return {word[:-1]: word[-1] for word in text.split()}


#: Set in italics, as letters are.
LETTERS = _table(
    "alphaα betaβ gammaγ deltaδ epsilonϵ varepsilonε zetaζ etaη thetaθ varthetaϑ iotaι kappaκ "
    "lambdaλ muμ nuν xiξ piπ rhoρ varrhoϱ sigmaσ tauτ upsilonυ phiϕ varphiφ chiχ psiψ omegaω "
    "ellℓ hbarℏ"
)
#: Set with a little space on each side.
OPERATORS = _table(
    "++ -− == << >> lt< gt> pm± mp∓ times× div÷ cdot⋅ le≤ leq≤ leqslant≤ ge≥ geq≥ geqslant≥ ne≠ "
    "neq≠ approx≈ sim∼ simeq≃ cong≅ equiv≡ propto∝ ll≪ gg≫ in∈ notin∉ subset⊂ subseteq⊆ supset⊃ "
    "supseteq⊇ cup∪ cap∩ setminus∖ wedge∧ land∧ vee∨ lor∨ oplus⊕ otimes⊗ odot⊙ to→ rightarrow→ "
    "leftarrow← gets← leftrightarrow↔ Rightarrow⇒ Leftarrow⇐ Leftrightarrow⇔ implies⇒ iff⇔ "
    "mapsto↦ rightleftharpoons⇌ mid| parallel∥ succeq⪰ preceq⪯"
)
SYMBOLS = _table(
    "GammaΓ DeltaΔ ThetaΘ LambdaΛ XiΞ PiΠ SigmaΣ UpsilonΥ PhiΦ PsiΨ OmegaΩ infty∞ partial∂ nabla∇ "
    "sum∑ prod∏ int∫ iint∬ oint∮ star⋆ ast∗ *∗ circ∘ degree° bullet• prime′ '′ dagger† top⊤ "
    "intercal⊤ perp⊥ bot⊥ angle∠ triangle△ forall∀ exists∃ neg¬ emptyset∅ varnothing∅ Reℜ Imℑ "
    "alephℵ dots… ldots… cdots⋯ langle⟨ rangle⟩ lfloor⌊ rfloor⌋ lceil⌈ rceil⌉ vert| lvert| rvert| "
    "Vert‖ lVert‖ rVert‖ lbrace{ rbrace} uparrow↑ downarrow↓ colon: AAÅ"
)
#: What a backslash and one sign stand for. Any other is that sign.
ESCAPES = {",": "\u2009", ":": " ", ";": " ", "!": "", "|": "‖", "\\": " "}
SPACES = {"quad": "\u2003", "qquad": "\u2003\u2003"}
#: Each follows the letter that it sits on.
ACCENTS = _table(
    "hat\u0302 widehat\u0302 tilde\u0303 widetilde\u0303 bar\u0304 overline\u0305 dot\u0307 "
    "ddot\u0308 vec\u20d7 check\u030c underline\u0332"
)
#: The letters that these commands change.
ALPHABETS = {
    "mathbb": _table("Cℂ Nℕ Pℙ Qℚ Rℝ Zℤ"),
    "mathcal": _table("Bℬ Eℰ Fℱ Hℋ Iℐ Lℒ Mℳ Rℛ"),
}
FUNCTIONS = [
    "sin", "cos", "tan", "cot", "sec", "csc", "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh",
    "coth", "exp", "ln", "log", "lg", "lim", "max", "min", "sup", "inf", "arg", "det", "dim", "ker",
    "deg", "gcd", "Pr", "mod", "bmod",
]  # fmt: skip
#: They take words, in which a space is a space.
WORDS = ["text", "textrm", "textit", "textbf", "textsf", "texttt", "mbox"]
UPRIGHT = ["mathrm", "mathsf", "mathtt", "operatorname"]
BOLD = ["mathbf", "boldsymbol", "bm"]
#: They change nothing on one line.
SIZES = [
    "left", "right", "big", "Big", "bigg", "bigl", "bigr", "Bigl", "Bigr", "displaystyle",
    "textstyle", "limits", "mathit",
]  # fmt: skip
