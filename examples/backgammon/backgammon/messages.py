"""Marks the text that the catalogues in `locale` translate."""

from boardgames import Messages

tr = Messages(__file__)
