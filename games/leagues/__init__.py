"""Friends who compare their daily games."""

from games import old_paths

__getattr__ = old_paths.moved_names(__name__)
