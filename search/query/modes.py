"""The ways to match and to sort."""

from typing import Literal, get_args

from paperdeck.seeds.paper.fields import FIELDS

Mode = Literal["all", "any", "meaning"]
MODES: tuple[Mode, ...] = get_args(Mode)

Sort = str  # one of SORTS
SORTED_FIELDS = {field.sort.name: field for field in FIELDS.values() if field.sort}
SORTS: tuple[Sort, ...] = ("match", "source", *SORTED_FIELDS)
