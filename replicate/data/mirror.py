"""Fill a folder that machines with no network can use as their mirror."""

import sys
from pathlib import Path

from replicate.atomic import write_atomically
from replicate.config.datasets import data_spec
from replicate.config.settings import Config
from replicate.config.values import as_list
from replicate.data.sources import Finder
from replicate.errors import DataUnavailableError, ReplicateError, listing


def fill_mirror(config: Config, folder: Path) -> int:
    """Copy or download every data set that needs it. Returns the exit status."""
    library, finder = config.library, Finder(config.sources)
    everything = [name for name, entry in library.catalogue.items() if "same_as" not in entry]
    done, missing = 0, dict[str, list[str]]()
    for name in as_list(config.overrides.get("datasets", everything)):
        entry = data_spec(library, name, name, "none", {}).entry
        if entry["source"] not in ("uci", "battery"):
            continue
        try:
            for relative, path in finder.files(entry).items():
                write_atomically(folder / relative, path.read_bytes())
            done += 1
        except DataUnavailableError as error:
            missing.setdefault(str(error), []).append(name)
        except OSError as error:
            raise ReplicateError(f"Cannot fill {folder}: {error.strerror}.") from None
    print(f"{done} data sets are in {folder}. Use it with mirror={folder} offline=true.")
    for reason, names in missing.items():
        print(f"error: Could not get {listing(names)}: {reason}.", file=sys.stderr)
    return 1 if missing else 0
