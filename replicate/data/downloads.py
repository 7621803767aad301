"""Download each kind of catalogue data, and check it."""

from collections.abc import Callable
from urllib.parse import urljoin

from replicate.config.origins import KnownTable, UciApi, UciArchive
from replicate.config.sources import Sources
from replicate.data import uci
from replicate.data.network import BadReplyError, Network

Check = Callable[[bytes], bool]


class Downloader:
    def __init__(self, sources: Sources) -> None:
        self._battery_url = sources.battery_url.rstrip("/")
        self._uci_url = sources.uci_url
        self._network = Network()

    def battery_file(self, name: str, has_checksum: Check) -> bytes:
        def read(reply: bytes) -> bytes:
            if not has_checksum(reply):
                raise BadReplyError("the collection's server sent a file with the wrong checksum")
            return reply

        return self._network.fetch(f"{self._battery_url}/{name}", read)

    def _listing(self, uci_id: int) -> uci.Listing:
        return self._network.fetch(f"{self._uci_url}?id={uci_id}", uci.read_listing)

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
        listed = self._listing(address.id)

        def read(reply: bytes) -> bytes:
            content = uci.read_api_table(reply, listed).content
            if not has_shape(content):
                raise BadReplyError("UCI sent a table of another shape than the catalogue's")
            return content

        return self._network.fetch(listed.url, read)

    def other_uci_table(self, uci_id: int) -> uci.Table:
        """UCI's count of rows is wrong for some sets, so a shorter table need not be cut off.

        It is taken when it has come twice in a row, the same both times.
        """
        listed = self._listing(uci_id)
        previous = self._network.fetch(listed.url, lambda reply: uci.read_api_table(reply, listed))
        if previous.rows >= (listed.rows or 0):
            return previous

        def read_again(reply: bytes) -> uci.Table:
            nonlocal previous
            table = uci.read_api_table(reply, listed)
            is_settled = table == previous or table.rows == listed.rows
            previous = table
            if not is_settled:
                sent = f"{table.rows} of the {listed.rows} rows that it lists"
                raise BadReplyError(f"UCI sent {sent}, and another table each time")
            return table

        return self._network.fetch(listed.url, read_again)
