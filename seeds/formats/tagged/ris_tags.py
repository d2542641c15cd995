"""The RIS tags that each hold one detail, as the reader and the exporter both see them."""

DETAIL_TAGS = {
    "series": "T3",
    "volume": "VL",
    "number": "IS",
    "edition": "ET",
    "publisher": "PB",
    "address": "CY",
}

OTHERS = "et al.,"  # the last author of a list that was cut short. The comma keeps it in one piece
