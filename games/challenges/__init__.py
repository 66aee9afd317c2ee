"""Words that players set for each other."""

from games import old_paths

__getattr__ = old_paths.moved_names(__name__)
