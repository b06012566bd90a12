from injuries.models.wounds import Lasting, Wound

__all__ = ["Lasting", "Wound"]
