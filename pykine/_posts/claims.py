"""How a post's claims are held and printed."""

from __future__ import annotations

import textwrap
from typing import Literal, NamedTuple

from pykine._result import html_table


class Claim(NamedTuple):
    """A post's claim in our words, and what was computed to test it."""

    claim: str
    verdict: Literal["holds", "partly", "fails"]
    found: str


class Post(NamedTuple):
    """A post's credit and its claims. It prints as text, and as a table in Jupyter."""

    title: str
    claims: list[Claim]

    def __str__(self) -> str:
        lines = [self.title]
        for claim, verdict, found in self.claims:
            for tag, text in (("claim", claim), (verdict, found)):
                indents = {"initial_indent": f"  {tag + ':':<8}", "subsequent_indent": " " * 10}
                lines += textwrap.TextWrapper(96, **indents).wrap(text)  # type: ignore[arg-type]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        rows = [list(claim) for claim in self.claims]
        return html_table(self.title, ["Claim", "Verdict", "Computed"], rows)
