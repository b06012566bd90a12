from injuries.models.tables import TablePick, TablesMark, TableVersion, WoundTable
from injuries.models.wounds import Lasting, Wound

__all__ = ["Lasting", "TablePick", "TableVersion", "TablesMark", "Wound", "WoundTable"]
