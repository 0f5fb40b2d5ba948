"""Runs the examples of the manual. docs/developing.md tells how to mark an example."""
