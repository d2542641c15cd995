"""Tells the dollar signs around a formula from those of two prices."""

from paperdeck.seeds.text.patterns import deferred

_TEX = deferred(r"\\[a-zA-Z]|[\^_]")
_WORDS = deferred(r"(?:^|[ ,.;)])[a-zA-Z]{2,20},? [a-z]{2,20}[ ,.]")
_BRACED = deferred(r"\{[^{}]*\}")


def is_maths(before: str, body: str, after: str) -> bool:
    """Return whether `body`, found between two dollar signs with these neighbours, is a formula."""
    if not body.strip() or "\n\n" in body:
        return False
    ends_open = body[-1] in " (" and after.strip() != ""  # as if the second sign began something
    is_price = body.lstrip(" .")[:1].isdigit() and (ends_open or after.isdigit())
    if _TEX.search(body):
        return not (is_price and _WORDS.search(_BRACED.sub("", body)))
    if is_price or (ends_open and after.isalnum() and body[0] != " "):
        return False
    if before.isdigit() and body[-1].isdigit() and body[0] in " ,./-–)":
        return False
    return not (_WORDS.search(body) and (body != body.strip() or body[0] in ",.)" or len(body) > 80))
