"""TeX's way of typing dashes and quotation marks."""

from paperdeck.seeds.text.patterns import deferred

# Not an arrow (-->), a rule (----), an option (--help) or a name (C--).
_EM_DASH = deferred(r"---(?<![-<]---)(?![->])")
_EN_DASH = deferred(r"--(?:(?<=[^-<!\s(]--)(?=[^->\s.,)])|(?<=\s--)(?=\s))")
_DOUBLE_QUOTES = deferred(r"``(?<!```)([^`\n]{1,600}?)(?:''(?!')|\"|”|’’)")
_APOSTROPHE_QUOTES = deferred(r"''(?<![^\s(]'')(\w[^'\n]{0,200})''(?!['\w])")
_SINGLE_QUOTES = deferred(r"`(?<![`\w]`)([^`\n]{1,200}?)['’](?!\w)")


def set_dashes_and_quotes(text: str) -> str:
    if "--" in text:
        text = _EN_DASH.sub("–", _EM_DASH.sub("—", text))
    if "`" in text:
        text = _DOUBLE_QUOTES.sub(r"“\1”", _SINGLE_QUOTES.sub(r"‘\1’", text))
    if "''" in text:
        text = _APOSTROPHE_QUOTES.sub(r"“\1”", text)
    return text
