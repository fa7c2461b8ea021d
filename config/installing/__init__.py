"""Starting at login and a place in the applications menu, on Linux and macOS."""
