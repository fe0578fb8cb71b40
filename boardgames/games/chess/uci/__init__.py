"""The Universal Chess Interface, both ways: as an engine, and as a client of one."""
