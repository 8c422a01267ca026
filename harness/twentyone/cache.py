"""Where we keep what can be made again."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """It may not exist yet, and may not be writable."""
    if chosen := os.environ.get("TWENTYONE_CACHE"):
        return Path(chosen).resolve()
    import platformdirs

    # Root's programs run as another user, who cannot enter root's home.
    if os.name == "posix" and os.geteuid() == 0 and "XDG_CACHE_HOME" not in os.environ:
        return platformdirs.site_cache_path("twentyone").resolve()
    return platformdirs.user_cache_path("twentyone").resolve()
