"""Pure models: they know nothing of Telegram or SQL."""
