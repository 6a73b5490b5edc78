"""Tables, repository functions and migrations."""
