"""Spider: two decks in ten columns, from which whole runs of one suit are taken off."""

from kabal.rules.spider.moves import COLUMNS, DEAL, Move
from kabal.rules.spider.settings import STANDARD, SpiderRules
from kabal.rules.spider.table import CARDS, DEALT_DOWN, STOCK, Column, Table

__all__ = ["CARDS", "COLUMNS", "DEAL", "DEALT_DOWN", "STANDARD", "STOCK", "Column", "Move", "SpiderRules", "Table"]
