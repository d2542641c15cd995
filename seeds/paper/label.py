"""A stand-in for a missing title: the method's name, and what the paper does."""

from paperdeck.seeds.paper.method_name import Naming, find_naming, method_name
from paperdeck.seeds.text.patterns import deferred

__all__ = ["label_for", "method_name"]

_LONGEST = 200
_READ_AT_MOST = 6000

_SENTENCE_END = deferred(
    r"[.!?](?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bal\.)(?<!\bvs\.)(?<!\bcf\.)(?<![ .][A-Z]\.)(?<!w\.r\.t\.)"
    r"(?:[”\")]? (?=[^a-z])|(?<=[a-z]{2}\.)(?=(?:We|In|This|To|Our|The|However)\b))|。"
)
_ADVERBS = (
    r"(?:(?:\w+ly|first|also|then|thus|therefore|further|here|now|instead|hence|will|have|has|and),? ){0,4}"
)
# "we also aim to VERB", "this position paper VERB"
_SUBJECT = deferred(
    r"\b(?:[Ww]e|I(?= [a-z])|(?:[Tt]his|[Tt]he present|[Tt]he current|^The|^Our) (?:[\w-]+ )?"
    r"(?:paper|work|study|article|research|survey|tutorial|report|talk|review|note|thesis))"
    rf" {_ADVERBS}(?:(?:aims?|seeks?|attempts?|wants?|tr(?:y|ies)|sets? out) to )?(?P<verb>(?!we\b)[a-z]+)\b"
)
_SIGNPOST = deferred(
    r"(?i)\b(?:this|present) (?:[\w-]+ )?(?:paper|work|study|article)\b|^here\b|to this end|^to \w+ th"
)
_OFFERS = (
    "put forth|put forward|propose|introduce|present|develop|describe|design|provide"
    "|give|offer|release|build(?! upon| on)|create|devise"
)
_STUDIES = (
    "study|studie|investigate|explore|examine|analy[sz]e|consider|addresse?|tackle"
    "|focuse?|discusse?|report|revisit"
)
_CLAIMS = (
    "show|prove|demonstrate|argue|claim|find|establishe?|reveal|observe|identif(?:y|ie)|derive|hypothesize"
)
_ASIDES = deferred(
    "can|cannot|are|is|was|were|do|know|need|believe|hope|call|refer|note|live|see"
    "|may|might|must|should|would"
)
# "propose", "study and explain", "show empirically that"
_LEAD_IN = deferred(
    rf"(?:(?:{_OFFERS}|{_STUDIES})[sd]?(?:ed)?(?: and (?!\w+ly)[a-z]+)?"
    r"(?: (?:on|here|with))?(?: to(?= [a-z]))?"
    rf"|(?:{_CLAIMS})[sd]?(?:ed)?(?: \w+ly(?: and \w+ly)?)?(?: in this \w+)? that|deals? with"
    r"|(?:propos|introduc|present|develop|study)ing)[,:]? "
    r"(?:in this \w+,? )?"
)
_PRAISE = (
    r"(?:novel|new|simple|effective|efficient|innovative|general|principled|powerful|comprehensive|unified"
    r"|straightforward|flexible|practical|systematic)"
)
_ARTICLE = r"(?:(?i:an?|the|our|this) (?!few|priori|posteriori|lot|number))?"
# "a simple yet effective method for"
_PADDING = deferred(
    rf"{_ARTICLE}(?:simple,? (?:yet|but|and) (?:\w+ly )?\w+,? |(?:novel|new|innovative)(?:,| and)? )*"
    rf"(?:(?:{_PRAISE},? (?:and )?)*(?:method|approach|framework|technique|way|problem|task|question|concept)"
    r"(?: (?:of|for|to)|,? (?:that|which)| designed to) (?:an? |the )?|designed to )?"
)
_EMPTY_HEAD = deferred(
    rf"{_ARTICLE}(?:(?:{_PRAISE}|yet|but|and),? )*(?:method|approach|framework|technique|solution|model)? ?"
)
# "We address this question" says nothing until the sentence before it has been read.
_POINTS_BACK = deferred(
    r" (?:on |in )?(?:this|these|that|such|both|those|its?|them|their|the (?:above|gap|latter))\b"
    r"(?<! that)(?! paper| work)"
)
_AFTERTHOUGHT = deferred(
    r"^(?:Furthermore|Moreover|Finally|Additionally|In addition|Besides)\b|\b[Ww]e (?:also|further) "
)
_SECOND_VERB = deferred(r",? and (?:then )?(?=(?:propose|introduce|present|develop)s? )")
_BY_MEANS = deferred(r" (?:[\w-]+ ){1,4}?(?:by|through|via|with|using|and) ")
# What joins a name to the words before it: ", called ", " (" or a comma.
_NAMING_WORDS = deferred(
    r"(?:,? ?\(?(?:(?:which|that) (?:we (?:have )?|is ))?(?:we )?"
    r"(?:call(?:ed)?|named?|namely|term(?:ed)?|dub(?:bed)?|coin(?:ed)?|refer(?:red)? to as)"
    r",?(?: as| it| the)? |[,:] | ?[—–] ?| ?\(| |^)[“‘\"']?$"
)
_PASSIVE = deferred(r"\b(?:is|are) (?:proposed|presented|introduced|described)\b")
_TELLING_VERB = deferred(rf"(?:{_OFFERS}|{_STUDIES}|{_CLAIMS})s?")
_OFFERING = deferred(rf"\b(?:{_OFFERS}|construct|introduc|propos)(?:s|ing)? (?:to )?")
_WE_OR_OUR = deferred(r"(?i)\b(?:we|our)\b")
_ONLY_NAMES = deferred(r"^(?:Our|We (?:call|name|term|dub|refer))|, our ")
_RELATIVE = deferred(r"^,? (?:which|that) (?:is )?")
_LONG_FORM = deferred(r"^ ?\(([^()]*)\)")
_ORDINARY_START = deferred(r"[a-z]{2}[a-z-]*(?:[ ,:]|$)|a ")


def label_for(abstract: str) -> str:
    """Return one line whose first words tell this paper from others. It is empty only if the abstract is."""
    text = " ".join(abstract[:_READ_AT_MOST].split())
    sentences = _sentences(text)
    if not sentences:
        return text[:_LONGEST]
    naming = find_naming(text)
    gist = _about(naming, sentences) if naming else ""
    if len(gist.split()) < 3:
        others = [text for start, text in sentences if not (naming and 0 <= naming.start - start < len(text))]
        gist = _gist(_best_sentence(others or [text]))
    if naming and gist.startswith(f"{naming.name}, a"):
        gist = _unpadded(gist.removeprefix(f"{naming.name}, "))
    if naming and not gist.startswith(naming.name):
        return _shortened(f"{naming.name}: {gist}")
    return _shortened(_capitalised(gist) or text)


def _sentences(text: str) -> list[tuple[int, str]]:
    """Split the text into sentences, each with the place where it starts."""
    starts = [0, *(end.end() for end in _SENTENCE_END.finditer(text))]
    pieces = ((start, text[start:end]) for start, end in zip(starts, [*starts[1:], len(text)], strict=True))
    return [(start, piece.rstrip(" .。")) for start, piece in pieces if piece.strip(" .。")]


def _best_sentence(sentences: list[str]) -> str:
    """Pick the first sentence that says what the authors do, unless a later one says it much more plainly."""
    scores = [
        (score - 0.6 * index if (score := _score(each)) else -99) for index, each in enumerate(sentences)
    ]
    return sentences[scores.index(max(scores))]


def _score(sentence: str) -> float:
    subject = _SUBJECT.search(sentence)
    if subject is None:
        return 1 if _PASSIVE.search(sentence) else 0
    verb = subject["verb"]
    if _ASIDES.fullmatch(verb):
        return 0
    score: float = 3 if _TELLING_VERB.fullmatch(verb) else 2
    score += 1 if verb.startswith(("propose", "introduce", "present")) else 0
    score += 1.5 if _SIGNPOST.search(sentence) else 0
    score -= 2 if _AFTERTHOUGHT.search(sentence) else 0
    if _POINTS_BACK.match(sentence, subject.end()) and not _SECOND_VERB.search(sentence):
        score -= 1 if _BY_MEANS.match(sentence, subject.end()) else 3
    score -= 3 if len(sentence) - subject.end() < 25 else 0
    return score or 0.1


def _gist(sentence: str) -> str:
    """Return the sentence without the words that any paper might start it with."""
    subjects = [each for each in _SUBJECT.finditer(sentence) if not _ASIDES.fullmatch(each["verb"])]
    if not subjects:
        return sentence
    subject = next((each for each in subjects if _LEAD_IN.match(sentence, each.start("verb"))), subjects[0])
    at = subject.start("verb")
    if _POINTS_BACK.match(sentence, subject.end()):
        rest = _SECOND_VERB.search(sentence, at) or _BY_MEANS.match(sentence, subject.end())
        at = rest.end() if rest else at
    while lead_in := _LEAD_IN.match(sentence, at):
        at = lead_in.end()
        if not lead_in[0].endswith(" to "):
            break
    return _unpadded(sentence[at:])


def _about(naming: Naming, sentences: list[tuple[int, str]]) -> str:
    """Return what the sentence that introduces a method's name says about the method."""
    start, sentence = next((pair for pair in reversed(sentences) if pair[0] <= naming.start), sentences[0])
    at = naming.start - start
    head, tail = sentence[:at], sentence[at + len(naming.name) :].lstrip("”’\"'")
    offers = list(_OFFERING.finditer(head))
    if offers:
        head = head[offers[-1].end() :]
    elif _WE_OR_OUR.search(head):
        head = _gist(head) if not _ONLY_NAMES.search(head) else ""
    joint = _NAMING_WORDS.search(head)
    if joint:
        head = head[: joint.start()]
        tail = tail.removeprefix(")") if "(" in joint[0] else tail
        tail = tail.removeprefix(",") if "," in joint[0] and not tail.startswith((", a", ", wh")) else tail
    if _EMPTY_HEAD.fullmatch(head + " " if head else ""):
        tail = _RELATIVE.sub("", tail)
        # "NAME (Its Long Form), a tool" reads as "Its Long Form, a tool".
        return _unpadded(_LONG_FORM.sub(r"\1", tail).lstrip(" ,:—–-"))
    return _unpadded(head + tail)


def _unpadded(phrase: str) -> str:
    padding = _PADDING.match(phrase)
    return (phrase[padding.end() :] if padding else phrase) or phrase


def _capitalised(text: str) -> str:
    """Capitalise the first word, unless it is a symbol: n-gram and μ are not N-gram and Μ."""
    return text[0].upper() + text[1:] if _ORDINARY_START.match(text) else text


def _shortened(text: str) -> str:
    if len(text) <= _LONGEST:
        return text
    return (text[:_LONGEST].rpartition(" ")[0] or text[: _LONGEST - 1]).rstrip(",;:") + "…"
