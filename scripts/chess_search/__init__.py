"""Testing and tuning the compiled search, by quick games of chess."""
