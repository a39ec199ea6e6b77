"""Registers the Gymnasium environment without importing Gymnasium, which would slow every bot."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType


def register(gymnasium: ModuleType) -> None:
    gymnasium.register("congkak/Congkak-v0", entry_point="congkak.gymnasium_env:CongkakEnv")


class ImportWatcher:
    """Finds Gymnasium as Python otherwise would, and calls `register` once it has been loaded."""

    def find_spec(self, name: str, path: Sequence[str] | None,
                  target: ModuleType | None = None) -> ModuleSpec | None:
        if name != "gymnasium":
            return None
        # Before Python 3.12, a finder need not have this method.
        others = (finder for finder in sys.meta_path
                  if hasattr(finder, "find_spec") and not isinstance(finder, ImportWatcher))
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec is None or spec.loader is None:
            return spec
        load = spec.loader.exec_module

        def load_and_register(module: ModuleType) -> None:
            load(module)
            if module.__name__ == name:  # a loader may serve other modules too
                register(module)

        setattr(spec.loader, "exec_module", load_and_register)
        return spec


def register_with_gymnasium() -> None:
    """Now if Gymnasium has been imported, and otherwise when it is."""
    if gymnasium := sys.modules.get("gymnasium"):
        register(gymnasium)
    else:
        sys.meta_path.insert(0, ImportWatcher())
