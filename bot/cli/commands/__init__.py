"""One module an area, each with a Typer `app`. They import heavy libraries only when run."""
