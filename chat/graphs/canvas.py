"""The size of a picture, which the indexer lays out for and the page draws."""

WIDTH, HEIGHT = 980, 640
PER_PICTURE = 36
