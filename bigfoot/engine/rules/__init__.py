"""Which cards there are, how many nests are hidden, and how many rounds are played."""

from bigfoot.engine.rules.model import Rules
from bigfoot.engine.rules.reader import PRESETS, RulesLike, from_toml, rules_named, to_toml

__all__ = ["PRESETS", "Rules", "RulesLike", "from_toml", "rules_named", "to_toml"]
