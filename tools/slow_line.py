"""A proxy on this machine that makes a server seem far away."""

import asyncio
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress


@contextmanager
def slow_line(port: int, round_trip: float) -> Iterator[int]:
    """A port that leads to `port` of 127.0.0.1, with `round_trip` seconds added there and back."""
    started: Future[tuple[asyncio.Server, asyncio.AbstractEventLoop]] = Future()

    async def carry(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
        later = asyncio.get_running_loop().call_later
        with suppress(ConnectionError):
            while chunk := await source.read(2**20):
                later(round_trip / 2, target.write, chunk)
        later(round_trip / 2, target.close)

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    async def serve() -> None:
        server = await asyncio.start_server(connect, "127.0.0.1", 0)
        started.set_result((server, asyncio.get_running_loop()))
        await stop.wait()
        server.close()

    stop = asyncio.Event()
    thread = threading.Thread(target=asyncio.run, args=[serve()], daemon=True)
    thread.start()
    server, loop = started.result(30)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
