"""Reading the files in which other sites, and people themselves, keep ratings."""
