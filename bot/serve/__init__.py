"""Serving Telegram: receiving updates, applying each exactly once, and staying up."""
