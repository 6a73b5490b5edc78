"""Use cases that the chat and the command line share."""
