"""What LaTeX's commands stand for."""

from functools import cache


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return dict(zip(words[::2], words[1::2], strict=True))


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


GREEK = _table("""
    alpha α  beta β  gamma γ  delta δ  epsilon ε  varepsilon ε  zeta ζ  eta η  theta θ  vartheta ϑ  iota ι
    kappa κ  lambda λ  mu μ  nu ν  xi ξ  pi π  varpi ϖ  rho ρ  varrho ϱ  sigma σ  varsigma ς  tau τ
    upsilon υ  phi ϕ  varphi φ  chi χ  psi ψ  omega ω  Gamma Γ  Delta Δ  Theta Θ  Lambda Λ  Xi Ξ  Pi Π
    Sigma Σ  Upsilon Υ  Phi Φ  Psi Ψ  Omega Ω
""")

OPERANDS = GREEK | _table("""
    ell ℓ  infty ∞  nabla ∇  partial ∂  top ⊤  intercal ⊤  bot ⊥  emptyset ∅  varnothing ∅  forall ∀
    exists ∃  neg ¬  lnot ¬  prime ′  dagger †  ddagger ‡  sharp ♯  natural ♮  flat ♭  hbar ℏ  Re ℜ  Im ℑ
    aleph ℵ  Box □  square □  triangle △  bigstar ★  spadesuit ♠  clubsuit ♣
    heartsuit ♡  diamondsuit ♢  checkmark ✓  degree °  ldots …  dots …  dotsc …
    cdots ⋯  dotsb ⋯  uparrow ↑  downarrow ↓  backslash \\
""")

# Authors define these for themselves, but everyone gives them the same meaning.
ORDERS = _table("""
    bigO O  bigo O  bigOh O  BigO O  order O  bigOmega Ω  bigomega Ω  bigTheta Θ  tildeO Õ  tO Õ  Otilde Õ
    otilde Õ  otil Õ  bigOtil Õ  calo 𝒪  mO 𝒪
""")
OPERANDS |= ORDERS | _table("""
    eps ε  ep ε  R ℝ  RR ℝ  real ℝ  reals ℝ  Rd ℝᵈ  N ℕ  NN ℕ  Z ℤ  ZZ ℤ  E 𝔼  EE 𝔼  half ½  linf ℓ_∞  opt OPT
    OPT OPT  NP NP  ReLU ReLU  KL KL  SO SO  GF GF
""")
OPERANDS |= {
    spelling.format(letter): script
    for letter, script in zip("ABCDEFGHIKLMNOPQRSTUVWXYZ", "𝒜ℬ𝒞𝒟ℰℱ𝒢ℋℐ𝒦ℒℳ𝒩𝒪𝒫𝒬ℛ𝒮𝒯𝒰𝒱𝒲𝒳𝒴𝒵", strict=True)
    for spelling in ("c{}", "g{}", "sc{}", "cal{}", "{}cal")
}
BOLD_LETTERS = {
    spelling.format(name): letter
    for name, letter in (GREEK | {letter: letter for letter in "wxyzXY"}).items()
    for spelling in ("b{}", "v{}", "bf{}")
    if spelling.format(name) not in GREEK  # \beta is not a bold \eta
}
# Before a bracket, these text letters have been redefined: \O(n) is not Ø(n).
REDEFINED = _table("O 𝒪  P ℙ  L \\L  S \\S  o \\o  l \\l")

RELATIONS = _table("""
    le ≤  leq ≤  leqslant ≤  ge ≥  geq ≥  geqslant ≥  ne ≠  neq ≠  ll ≪  gg ≫  lt <  gt >  sim ∼  simeq ≃
    approx ≈  cong ≅  equiv ≡  asymp ≍  propto ∝  lesssim ≲  gtrsim ≳  prec ≺  succ ≻  preceq ⪯  succeq ⪰
    in ∈  notin ∉  ni ∋  subset ⊂  subseteq ⊆  subsetneq ⊊  supset ⊃  supseteq ⊇  to →  rightarrow →
    leftarrow ←  gets ←  leftrightarrow ↔  Rightarrow ⇒  Leftarrow ⇐  Leftrightarrow ⇔  implies ⇒  iff ⇔
    longrightarrow ⟶  Longrightarrow ⟹  Longleftrightarrow ⟺  mapsto ↦  mid |  triangleq ≜  coloneqq :=
    doteq ≐  bmod mod  models ⊨  vdash ⊢  indep ⫫  Join ⋈
""")

OPERATORS = _table("""
    times ×  cdot ·  div ÷  pm ±  mp ∓  ast *  star ⋆  circ ∘  bullet •  cup ∪  cap ∩  vee ∨  lor ∨  wedge ∧
    land ∧  oplus ⊕  otimes ⊗  odot ⊙  setminus ∖  perp ⊥  parallel ∥  colon :  unaryminus -
    unaryplus +  vert |  Vert ‖  | ‖
""")

OPENERS = _table("langle ⟨  lceil ⌈  lfloor ⌊  lvert |  lVert ‖  lbrace {  lbrack [  { {  lp (")
CLOSERS = _table("rangle ⟩  rceil ⌉  rfloor ⌋  rvert |  rVert ‖  rbrace }  rbrack ]  } }  rp )")
LARGE = _table("sum ∑  prod ∏  int ∫  bigcup ⋃  bigcap ⋂  bigoplus ⨁  bigotimes ⨂  bigodot ⨀")

FUNCTIONS = _names("""
    log ln lg exp min max sup inf lim liminf limsup arg argmin argmax sin cos tan cot sinh cosh tanh arcsin
    arccos arctan det dim deg gcd ker Pr mod poly polylog tr Tr rank sign supp diag nnz
""")

# In running text these take the space after them, as they do in TeX.
LETTERS = _table("ss ß  o ø  O Ø  l ł  L Ł  ae æ  AE Æ  oe œ  OE Œ  aa å  AA Å  i ı  j ȷ")
# These are letters only in running text. In maths, authors use the names for macros of their own.
TEXT_LETTERS = LETTERS | _table("dh ð  DH Ð  th þ  TH Þ  dj đ  DJ Đ  ng ŋ  NG Ŋ")

TEXT_SYMBOLS = _table("""
    textbackslash \\  textasciitilde ~  texttildelow ~  textasciicircum ^  textasciigrave `  textless <
    textgreater >  textbar |  textdollar $  textunderscore _  textbraceleft {  textbraceright }
    textasteriskcentered *  textquotesingle '  textquotedbl "  textquoteleft ‘  textquoteright ’
    textquotedblleft “  textquotedblright ”  textendash –  textemdash —  textellipsis …  texttimes ×
    textdegree °  textmu μ  textpm ±  textbullet •  textperthousand ‰  texttrademark ™  textregistered ®
    textcopyright ©  copyright ©  S §  P ¶  pounds £  euro €  dag †  slash /  LaTeX LaTeX  TeX TeX
    BibTeX BibTeX  ie i.e.  eg e.g.  etc etc.  vs vs.  wrt w.r.t.  iid i.i.d.
    hyp -  nystrom Nyström  Nystrom Nyström  poincare Poincaré  Lojasiewicz Łojasiewicz
""") | {"etal": "et al."}

ESCAPED = frozenset("%&#$_{}*`")
SPACES = _names(", ; : > quad qquad space enspace thinspace hfill newline linebreak titlebreak \\") | {" "}

# They change size or spacing, and show nothing.
SILENT = _names("""
    ! / - @ left right middle mleft mright big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr
    displaystyle textstyle scriptstyle limits nolimits nonumber allowbreak xspace noindent relax protect
    selectfont tiny scriptsize footnotesize small normalsize large Large LARGE huge smallskip medskip
    bigskip boldmath centering
""")
SILENT_WITH_ARGUMENT = _names("color vspace hspace label fontfamily leftroot uproot phantom vphantom")

TEXT_STYLES = (
    dict.fromkeys(_names("emph textit texit textsl"), "italic")
    | dict.fromkeys(_names("text textrm textsf textsc textup textmd textnormal mbox hbox"), "")
    | {"textbf": "bold", "texttt": "code", "underline": "underline", "uline": "underline"}
)
MATHS_STYLES = (
    dict.fromkeys(_names("mathbf boldsymbol bm pmb"), "bold")
    | dict.fromkeys(_names("mathrm mathsf mathnormal mathord mathbin mathrel smash ensuremath"), "")
    | {"mathit": "italic", "mathtt": "code", "underline": "underline"}
)
DECLARATIONS = (
    dict.fromkeys(_names("em it itshape sl slshape"), "italic")
    | dict.fromkeys(_names("rm sf sc scshape rmfamily sffamily upshape normalfont"), "")
    | {"bf": "bold", "bfseries": "bold", "tt": "code", "ttfamily": "code"}
)
ALPHABETS = _table("""
    mathbb DOUBLE-STRUCK  mathbbm DOUBLE-STRUCK  mathds DOUBLE-STRUCK  bb DOUBLE-STRUCK
    mc SCRIPT  Bbb DOUBLE-STRUCK  mathcal SCRIPT
    mathscr SCRIPT  cal SCRIPT  mathfrak FRAKTUR
""")

TEXT_ACCENTS = _table("""
    ` \u0300  ' \u0301  ’ \u0301  ^ \u0302  ~ \u0303  = \u0304  u \u0306  . \u0307  " \u0308  r \u030a
    H \u030b  v \u030c  d \u0323  c \u0327  k \u0328
""")
MATHS_ACCENTS = _table("""
    hat \u0302  widehat \u0302  tilde \u0303  Tilde \u0303  widetilde \u0303  bar \u0304  overline \u0305
    breve \u0306  dot \u0307  ddot \u0308  check \u030c  acute \u0301  grave \u0300  vec \u20d7
    overrightarrow \u20d7  wt \u0303  wtilde \u0303  wh \u0302
""")

FRACTIONS = _names("frac tfrac dfrac cfrac nicefrac sfrac")
FENCES = _table(
    "norm ‖‖  abs ||  ceil ⌈⌉  floor ⌊⌋  ket |⟩  bra ⟨|  paren ()  Paren ()  pa ()  del ()  set {}"
)
# Each environment's opening, what goes between its columns, and its closing.
GRIDS = {
    **dict.fromkeys(_names("pmatrix matrix smallmatrix"), ("(", ",", ")")),
    **dict.fromkeys(_names("aligned split gathered"), ("", "", "")),
    "array": ("", ",", ""),
    "bmatrix": ("[", ",", "]"),
    "vmatrix": ("|", ",", "|"),
    "cases": ("{", ",", "}"),
}
STACKS = _table("overset ^  stackrel ^  underset _")
# Authors' own, for marking a revision or a name. They show their argument.
WRAPPERS = _names(
    "red blue new rev revise revised revision updated rebut rebuttal hl algo Algo algname ac gls"
)
CITATIONS = _names("cite citep citet citealp citealt citeauthor citeyear parencite textcite autocite")

# Some mirrors drop braces, and leave a command joined to its argument: \mathcalO, \emphsparse.
_JOINS_ANYTHING = _names("""
    emph textit textbf texttt textsc textsl textrm textsf mathcal mathbb mathbf mathrm mathsf mathit mathtt
    mathfrak boldsymbol operatorname underline overline widetilde widehat tilde sqrt frac url cite citet citep
""")
_JOINS_A_LETTER = _names("hat bar vec bm log times")
_JOINS_A_CAPITAL = frozenset(GREEK) | _names("infty propto log times circ subseteq")

_COMMON = frozenset().union(
    *(OPERANDS, RELATIONS, OPERATORS, OPENERS, CLOSERS, LARGE, FUNCTIONS, LETTERS, TEXT_SYMBOLS, SPACES),
    *(SILENT, SILENT_WITH_ARGUMENT, TEXT_STYLES, MATHS_STYLES, DECLARATIONS, ALPHABETS, TEXT_ACCENTS),
    *(MATHS_ACCENTS, FRACTIONS, FENCES, STACKS, BOLD_LETTERS, CITATIONS, _JOINS_ANYTHING),
    _names("begin end item href footnote textcolor textsuperscript textsubscript binom not over choose"),
)


def is_common(name: str) -> bool:
    return name in _COMMON


def rare_symbol(name: str) -> str | None:
    return _rare_symbols().get(name) if len(name) > 2 else None


def joined_command(name: str, braces_lost: bool) -> str:
    """Return the command that an unknown name begins with, or else the name itself."""
    if rare_symbol(name):
        return name
    for length in range(min(len(name) - 1, 12), 1, -1):
        head, rest = name[:length], name[length:]
        if (
            head in _JOINS_ANYTHING
            or (head in _JOINS_A_LETTER and len(rest) == 1)
            or (head in _JOINS_A_CAPITAL and rest[0].isupper())
            or (head == "text" and braces_lost)
            or (head in ("begin", "end") and rest in ("itemize", "enumerate"))
        ):
            return head
    return name


@cache
def _rare_symbols() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db

    specs = get_default_latex_context_db().iter_macro_specs()
    meanings = ((spec.macroname, spec.simplify_repl) for spec in specs)
    return {
        name: symbol
        for name, symbol in meanings
        if isinstance(symbol, str) and len(symbol) == 1 and symbol.isprintable() and symbol != " "
    }
