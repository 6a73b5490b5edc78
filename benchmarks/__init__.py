"""Measurements. Each module runs as `python -m benchmarks.NAME`; docs/figures.md has the results."""
