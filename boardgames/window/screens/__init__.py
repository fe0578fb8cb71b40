"""The screens of the window, one to a module."""
