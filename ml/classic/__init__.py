"""The classic methods: tokens, topics, names, the dating kNN and clusters."""
