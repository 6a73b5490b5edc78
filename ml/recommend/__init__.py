"""Recommendations, predicted stars, and the people behind them."""
