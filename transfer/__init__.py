"""One campaign as a file, to keep or to take to another installation."""
