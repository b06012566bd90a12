from injuries.models.tables import TablePick, TableVersion, WoundTable
from injuries.models.wounds import Lasting, Wound

__all__ = ["Lasting", "TablePick", "TableVersion", "Wound", "WoundTable"]
