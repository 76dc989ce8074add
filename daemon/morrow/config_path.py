"""Where the settings are. Hooks need to know that without the cost of loading them."""

from pathlib import Path

from morrow.platform import user_folder


def default_config_path() -> Path:
    return user_folder("config") / "config.toml"


def setting_at_a_glance(key: str, file: Path | None = None) -> str:
    """Return one top-level setting as it is written, unchecked. It is empty if the file lacks it or cannot be read."""
    try:
        text = (file or default_config_path()).read_text(encoding="utf-8-sig")
        import tomllib

        return str({name.lower(): value for name, value in tomllib.loads(text).items()}.get(key, ""))
    except (OSError, ValueError, RecursionError):
        return ""
