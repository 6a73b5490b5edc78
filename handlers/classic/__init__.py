"""The classic methods as commands."""
