"""Turning results into escaped text and buttons."""
