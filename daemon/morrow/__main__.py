"""The `morrow` program."""

import atexit
import gc

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> None:
    # Imports and readings make few cycles. At its defaults the collector takes a fifth of a command's time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    from morrow import cli, platform

    platform.prepare_streams()
    cli.main()


if __name__ == "__main__":
    main()
