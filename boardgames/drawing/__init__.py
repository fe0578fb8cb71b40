"""A view as text or as SVG, for any shell and for notebooks. It needs no pygame."""
