"""The text shell."""
