"""A table as it is typed in the editor: its cells, what they mean, and what is wrong with them."""
