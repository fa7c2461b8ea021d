"""Mission Control imports this module of Hermes, to have the judge's cost counted."""
