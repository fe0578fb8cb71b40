"""Worker processes, so that no search ever holds up a shell."""
