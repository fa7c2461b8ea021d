"""The one write path. Pages, REST and commands all end in these functions."""
