"""Each module measures one group of rows, in an installation of its own."""
