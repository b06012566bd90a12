"""A table as it is typed: its cells, what they mean, and what is wrong with them. Nothing here touches Django."""
