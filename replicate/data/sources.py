"""Find the files of catalogue data: in the mirror, then the cache, then by download.

The cache has the layout of a mirror, and a file enters it only after it has been checked.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from replicate.atomic import write_atomically
from replicate.config.origins import Battery, Fetched, OtherUciTable, UciTable
from replicate.config.sources import Sources
from replicate.errors import DataUnavailableError, one_line

TARGET_PREFIX = "target:"  # marks the columns of a UCI set that has several targets


class Finder:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._network: Any = None

    def files(self, origin: Fetched) -> dict[str, Path]:
        """The data set's files, by their path within a mirror."""
        if not isinstance(origin, Battery):
            relative = f"uci/{origin.name if isinstance(origin, UciTable) else origin.id}.csv"
            return {relative: self._uci_file(relative, origin)}
        checksums = {f"{origin.name}.data.gz": origin.points_sha256}
        for number, checksum in enumerate(origin.labellings_sha256):
            checksums[f"{origin.name}.labels{number}.gz"] = checksum
        return {
            f"clustering-data-v1/{name}": self._battery_file(name, checksum)
            for name, checksum in checksums.items()
        }

    def _find(
        self,
        relative: str,
        is_sound: Callable[[Path], bool],
        url: str,
        download: Callable[[Path, float], None],
    ) -> Path:
        sources, trouble = self._sources, ""
        if sources.mirror and not sources.mirror.is_dir():
            trouble = f"the mirror {sources.mirror} is not a folder, and "
        for place, folder in ("mirror", sources.mirror), ("cache", sources.cache):
            if folder and (folder / relative).is_file():
                if is_sound(folder / relative):
                    return folder / relative
                trouble = f"the {place}'s copy is damaged, and "
        if sources.offline:
            raise DataUnavailableError(f"{trouble}downloads are off (offline)")
        path = sources.cache / relative
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise DataUnavailableError(f"the cache cannot be written ({one_line(error)})") from None
        if self._network is None:
            from replicate.data.network import Network

            self._network = Network()
        try:
            self._network.fetch(url, lambda timeout: download(path, timeout))
        except DataUnavailableError as error:
            raise DataUnavailableError(f"{trouble}{error}") from None
        return path

    def _battery_file(self, name: str, checksum: str) -> Path:
        url = f"{self._sources.battery_url}/{name}"

        def is_sound(path: Path) -> bool:
            return hashlib.sha256(path.read_bytes()).hexdigest() == checksum

        def download(path: Path, timeout: float) -> None:
            import pooch

            pooch.get_logger().setLevel("WARNING")
            downloader = pooch.HTTPDownloader(timeout=timeout)
            pooch.retrieve(url, f"sha256:{checksum}", path.name, path.parent, downloader=downloader)

        return self._find(f"clustering-data-v1/{name}", is_sound, url, download)

    def _uci_file(self, relative: str, origin: UciTable | OtherUciTable) -> Path:
        def has_shape(frame: pd.DataFrame) -> bool:
            if isinstance(origin, OtherUciTable):
                return len(frame) > 0
            features = frame.drop(columns="class", errors="ignore").select_dtypes("number")
            classes = frame["class"].nunique() if "class" in frame else 0
            return (*features.shape, classes) == (origin.rows, origin.features, origin.classes)

        def is_sound(path: Path) -> bool:
            try:
                return has_shape(pd.read_csv(path, na_values="?"))
            except ValueError:
                return False

        def download(path: Path, timeout: float) -> None:
            frame = _from_uci(origin, self._sources.uci_url)
            if not has_shape(frame):
                raise DataUnavailableError("UCI sent a table of another shape than the catalogue's")
            write_atomically(path, frame.to_csv(index=False).encode())

        return self._find(relative, is_sound, self._sources.uci_url, download)


def _from_uci(origin: UciTable | OtherUciTable, url: str) -> pd.DataFrame:
    from ucimlrepo import fetch

    before, fetch.API_BASE_URL = fetch.API_BASE_URL, url
    try:
        found = fetch.fetch_ucirepo(id=origin.id)
    finally:
        fetch.API_BASE_URL = before
    features, targets = found.data.features, found.data.targets
    if features is None:
        raise DataUnavailableError("UCI lists no features for it")
    if isinstance(origin, OtherUciTable) and len(features) < (
        listed := found.metadata.num_instances or 0
    ):
        raise DataUnavailableError(f"UCI sent {len(features)} of the {listed} rows that it lists")
    if targets is not None:
        single = targets.shape[1] == 1
        targets = (
            targets.set_axis(["class"], axis=1) if single else targets.add_prefix(TARGET_PREFIX)
        )
    frame = pd.concat([features, targets], axis=1).replace(r"^\s*\?\s*$", None, regex=True)
    for name in features.select_dtypes(exclude="number"):  # "?" made pandas read these as text
        numbers = pd.to_numeric(frame[name], errors="coerce")
        if numbers.count() == frame[name].count():
            frame[name] = numbers
    return frame
