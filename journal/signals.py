"""The journal's signal. It is apart from the store, which every command would otherwise have to import."""

from django.dispatch import Signal

# Sent inside the transaction of every action, undo, redo and fix, with the `campaign`, snapshots from
# `before` and `after`, and the id of the `entry`.
saved = Signal()
