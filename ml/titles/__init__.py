"""Finding the film that someone means by a title."""
