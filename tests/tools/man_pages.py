"""Reads the examples in the manual's pages."""

import re

ESCAPES = {r"\-": "-", r"\(aq": "'", r"\(dq": '"', r"\&": "", r"\e": "\\"}


def examples_in(page, heading="EXAMPLES"):
    section = re.search(rf"(?s)\.SH {heading}\n(.*?)\.SH ", page.read_text())[1]
    for escape, text in ESCAPES.items():
        section = section.replace(escape, text)
    return re.findall(r"(?s)\.EX\n(.*?)\.EE", section)
