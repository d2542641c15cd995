import unicodedata

import pytest

from paperdeck.seeds.text import Styled, convert, printable

EVERYDAY = [
    (
        r"It gains 18.6\% and then 98.6% more, all for $20.",
        "It gains 18.6% and then 98.6% more, all for $20.",
    ),
    ("Tasks pay from $50 fixes to $32000 features.", "Tasks pay from $50 fixes to $32000 features."),
    (r"We test on $15$ datasets with $10$\% less.", "We test on 15 datasets with 10% less."),
    (r"A rate of $O(\varepsilon^{-4})$.", "A rate of O(ε⁻⁴)."),
    (r"Time $O(n \log n)$.", "Time O(n log n)."),
    (r"A share of $\frac{a+b}{2n}$.", "A share of (a+b)/(2n)."),
    (r"Regret $\sqrt{T}$ in $\mathbb{R}^d$ under $\ell_2$.", "Regret √T in ℝᵈ under ℓ₂."),
    (r"It is $3\times$ faster.", "It is 3× faster."),
    (r"We call it $\mu$NET.", "We call it μNET."),
    (
        r"With \emph{linear} limits, \textbf{bold} claims and \texttt{Name}.",
        "With linear limits, bold claims and Name.",
    ),
    ("We propose **F**ast **N**ets for *sparse* data.", "We propose Fast Nets for sparse data."),
    ("Both A* and RRT* use a_b and c_d.", "Both A* and RRT* use a_b and c_d."),
    ("The ``soft'' rule of Li et al.~holds at ~3 mm.", "The “soft” rule of Li et al. holds at ~3 mm."),
    (
        "Tokens [CLS], [/INST] and [n=3, k=2] stay, as do <EOS> and p < 0.05.",
        "Tokens [CLS], [/INST] and [n=3, k=2] stay, as do <EOS> and p < 0.05.",
    ),
    ("A <i>tight</i> <tex-math>O(n^3)</tex-math> bound &amp; more.", "A tight O(n³) bound & more."),
    ('Erd\\H{o}s and M{\\"u}ller beneﬁt.', "Erdős and Müller benefit."),
    (r"Lost braces: $\mathcalO(T)$ and $\texttt[MASK]$.", "Lost braces: 𝒪(T) and [MASK]."),
    ("Time $n^1.5$ at worst.", "Time n^1.5 at worst."),
]
FORMULAE = [
    (r"$\frac{1}{2}x$", "(1/2)x"),
    (r"$1/\frac{a}{b}$", "1/(a/b)"),
    (r"$\frac{a}{bc}$", "a/(bc)"),
    (r"$\frac{a}{b}^2$", "(a/b)²"),
    (r"$\frac{1}{n!}$", "1/(n!)"),
    (r"${a+b}^2$", "(a+b)²"),
    (r"${a \over b+c}$", "a/(b+c)"),
    (r"$\sqrt{KT}$ and $\sqrt{K}T$", "√(KT) and √K T"),
    (r"$\sqrt{x}^3$, $\sqrt[3]{x}$, $\sqrt[n]{x}$", "(√x)³, ∛x, ⁿ√x"),
    (r"$\tilde{O}(T^{2/3})$", "Õ(T^(2/3))"),
    (r"$e^{-x^2}$", "e^(-x²)"),
    (r"$\sum_{i=1}^{n} x_i^2$", "∑ᵢ₌₁ⁿ xᵢ²"),
    (r"$\pi_\theta(a \mid s)$", "π_θ(a | s)"),
    (r"$x\in\{0,1\}^d$", "x ∈ {0,1}ᵈ"),
    (r"$|x|\le 1$, $a\not\in B$", "|x| ≤ 1, a ∉ B"),
    (r"$\binom{n}{k}$", "C(n, k)"),
    (r"$\underset{x}{\max} f$", "maxₓ f"),
    (r"$\begin{pmatrix}a&b\\c&d\end{pmatrix}$", "(a,b;c,d)"),
    (r"\(\alpha\) and \[x^2\] and $$\beta$$", "α and x² and β"),
    (r"$\O(n)$, $\bigO{n}$, $\cX$, $\btheta$", "𝒪(n), O(n), 𝒳, θ"),
    (r"$\boxplus$", "⊞"),
    (r"$a&lt;b$", "a<b"),
    (r"$5\\% \\times 2$", "5% × 2"),
    ("$2\times 3$", "2×3"),  # the \t was read as a tab
    (r"$\sqrtT$ and \emphsparse", "√T and sparse"),
    ("<math><msup><mi>x</mi><mn>2</mn></msup></math>", "x²"),
]
PROSE = [
    ("{BERT:} A {G}aussian {k}-means for {CNNs,} in {3D}", "BERT: A Gaussian k-means for CNNs, in 3D"),
    ("{{Newts, Toads}} and {F(x,y)}", "Newts, Toads and F(x,y)"),
    (r"\textbackslash{}log \textbraceleft{}A\textbraceright{} a-{}-b {*}c{*}", r"\log {A} a--b *c*"),
    (r"Q:\textit{why} B:\_", "Q:why B:_"),
    (r"As in~\citep[p.~3]{newt20,toad21}.", "As in [newt20, toad21, p. 3]."),
    (r"See \href{https://x.example/a\_b}{this}.", "See this (https://x.example/a_b)."),
    ("[a page](https://x.example/~a_b_)", "a page (https://x.example/~a_b_)"),
    (r"\begin{itemize}\item One \item Two\end{itemize}", "• One\n• Two"),
    (r"\ding{182} \rev{new words} (\romannumeral2)", "❶ new words (ii)"),
    (r"the \'all\' step of R\'enyi", "the 'all' step of Rényi"),
    (r"Mod{\`e}le \`a Niccol\`o, \`{E}ve, the \`inner' step", "Modèle à Niccolò, Ève, the `inner' step"),
    ("so-called ``socks{''}", "so-called “socks”"),
    ("pages 3--5---no ''more''", "pages 3–5—no “more”"),
    (r"Q\&amp;A &amp;lt; H<sub>2</sub>O", "Q&A < H₂O"),
    ("<jats:p>One.</jats:p><jats:p>Two.</jats:p>", "One.\n\nTwo."),
    ("hard\nwrapped\n\n\nlines", "hard wrapped\n\nlines"),
    ("donâ€™t, caf\xc3\xa9, it\x92s", "don’t, café, it’s"),
]
HYPHENS = [
    ("substan- tially", "substantially"),
    ("substan-\ntially", "substantially"),
    ("worksta- tions", "workstations"),
    ("phrase- based", "phrase-based"),
    ("state-of-the- art", "state-of-the-art"),
    ("non- English COVID- 19", "non-English COVID-19"),
    ("New- tNet is NewtNet", "NewtNet is NewtNet"),
]
AS_WRITTEN = [
    "pre- and post-training, 2- to 3-fold, two images- one frontal",
    "the sets {0,1}, {A, B} and {x | x > 0}",
    'a {placeholder} and {"Key": 1}',
    r"\ourmethod beats \other{this}",
    r"C:\newts\table.txt",
    "x**2 + y**2, 2*3*4, a * b * c, __init__ and snake_case_name",
    "from $5-$10, or US$5 and A$6",
    "<think>this</think>, a<b and c>d, AT&T; R&D",
    "--help, a --> b, ~5% and 3~4",
    "https://x.example/a_b_/~c/d--e",
]


@pytest.mark.parametrize(("source", "shown"), EVERYDAY + FORMULAE + PROSE + HYPHENS)
def test_markup_becomes_readable(source, shown):
    assert convert(source).text == shown


@pytest.mark.parametrize("source", AS_WRITTEN)
def test_what_only_looks_like_markup_stays(source):
    assert convert(source) == Styled(source)


def test_commands_mean_what_they_mean_in_latex():
    names = "alpha beta gamma delta zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau chi psi omega"
    for name in names.split():
        letter = unicodedata.lookup(f"GREEK SMALL LETTER {name.replace('lambda', 'lamda')}")
        assert convert(f"$\\{name}$") == Styled(letter)


def test_a_fraction_whose_braces_were_lost_is_not_guessed():
    assert convert(r"$\frac1n+k$").text == r"\frac 1n+k"


@pytest.mark.parametrize(
    ("source", "emphasis"),
    [
        (r"a \emph{b} {\bf c} \texttt{d} \underline{e}", "b:italic c:bold d:code e:underline"),
        ("*a* __B__ `c` **F**ast T2**I**", "a:italic B:bold c:code F:bold I:bold"),
        ("***Bo**ld*", "Bo:bold Bold:italic"),
        ("  <b>a<i>b</i></b>   <i></i> c", "ab:bold b:italic"),
        (r"sub- stantially $\mathbf{x}_1$", "x:bold"),
    ],
)
def test_emphasis_covers_its_words(source, emphasis):
    text, spans = convert(source)
    assert " ".join(f"{text[start:end]}:{style}" for start, end, style in spans) == emphasis


def test_emphasis_follows_its_words_onto_one_line():
    assert convert("One\n\n*two*").on_one_line() == Styled("One two", ((4, 7, "italic"),))


def test_controls_are_removed_however_they_are_written():
    assert printable("a\x1b[2J\x00\u202eb\tc\r\nd\x9b") == "a[2Jb c\nd"
    assert convert("a&#27;b&#x202e;c\x1b\x01d").text == "abcd"


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"{\TH}{\'o}r, jafnr{\ae}{\dh}i og \th vottur", "Þór, jafnræði og þvottur"),
        (r"\DJ{}or\dj{}e", "Đorđe"),
        (r"the $k$\th sock", r"the k\th sock"),
    ],
)
def test_eth_and_thorn_are_letters_but_an_ordinal_is_not(source, shown):
    assert convert(source).text == shown
