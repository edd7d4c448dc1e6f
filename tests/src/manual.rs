//! Compiles and runs the snippets of the README and the manual as doctests.
