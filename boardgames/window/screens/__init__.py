"""The screens of the window, one to a module. Most load on first use, to keep the start quick."""
