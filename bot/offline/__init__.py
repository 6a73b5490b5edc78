"""The same conversation with no network: for the terminal, the demo and the tests."""
