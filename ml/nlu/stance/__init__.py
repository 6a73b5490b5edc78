"""What the writer makes of each film that a message names, by a small recurrent network."""
