"""Settings, the command line, and the transports that carry a conversation."""
