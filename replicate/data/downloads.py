"""Download each kind of catalogue data, and check it."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urljoin

from replicate.config.origins import KnownTable, UciApi, UciArchive
from replicate.config.sources import GITHUB_URL, Sources
from replicate.data import uci
from replicate.data.network import BadReplyError, Network

Check = Callable[[bytes], bool]


class Downloader:
    def __init__(self, sources: Sources) -> None:
        self._battery_url = sources.battery_url.rstrip("/")
        self._github_url = sources.github_url.rstrip("/")
        self._uci_url = sources.uci_url
        self._network = Network()

    def pinned(self, url: str, has_checksum: Check) -> bytes:
        def read(reply: bytes) -> bytes:
            if not has_checksum(reply):
                raise BadReplyError("the server sent a file with the wrong checksum")
            return reply

        if url.startswith(f"{GITHUB_URL}/"):
            url = self._github_url + url.removeprefix(GITHUB_URL)
        return self._network.fetch(url, read)

    def battery_file(self, name: str, has_checksum: Check) -> bytes:
        return self.pinned(f"{self._battery_url}/{name}", has_checksum)

    def openml(self, openml_id: int) -> bytes:
        from replicate.data import openml  # scikit-learn is slow to import

        return self._network.fetch_by_library(openml.SITE, partial(openml.fetch_table, openml_id))

    def known_table(
        self, table: KnownTable, address: UciApi | UciArchive, has_shape: Check
    ) -> bytes:
        if isinstance(address, UciArchive):
            # The API is at <site>/api/dataset.
            path = f"../static/public/{address.id}/{address.name}.zip"
            return self._network.fetch(
                urljoin(self._uci_url.rstrip("/"), path),
                lambda reply: uci.read_archive_table(reply, address, table.features, has_shape),
            )

        def download() -> bytes:
            content = uci.fetch_table(address.id, self._uci_url).content
            if not has_shape(content):
                raise BadReplyError("UCI sent a table of another shape than the catalogue's")
            return content

        return self._network.fetch_by_library(self._uci_url, download)

    def other_uci_table(self, uci_id: int) -> uci.Table:
        """UCI's count of rows is wrong for some sets, so a shorter table need not be cut off.

        It is taken when it has come twice in a row, the same both times.
        """
        download = partial(uci.fetch_table, uci_id, self._uci_url)
        previous = self._network.fetch_by_library(self._uci_url, download)
        if previous.rows >= (previous.listed_rows or 0):
            return previous

        def download_again() -> uci.Table:
            nonlocal previous
            table = download()
            is_settled = table == previous or table.rows == table.listed_rows
            previous = table
            if not is_settled:
                sent = f"{table.rows} of the {table.listed_rows} rows that it lists"
                raise BadReplyError(f"UCI sent {sent}, and another table each time")
            return table

        return self._network.fetch_by_library(self._uci_url, download_again)
