"""Where the settings are. Hooks need to know that without the cost of loading them."""

from pathlib import Path

import platformdirs


def default_config_path() -> Path:
    return platformdirs.user_config_path("morrow") / "config.toml"
