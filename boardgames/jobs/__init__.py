"""Background work in other processes, so that no search ever holds up a shell.

A job is a function whose first argument is a `Context`. `Worker.start` runs one, and returns a
`Task` to poll for its reports and its result.
"""
