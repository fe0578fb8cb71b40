"""The built-in games. Only entry points refer to them."""
