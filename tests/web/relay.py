"""A slow line: a relay on loopback that passes everything on late."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


@contextmanager
def slow_line(link, seconds):
    """Gives a link to the same page, with this delay each way."""
    loop, place = asyncio.new_event_loop(), urlsplit(link)
    writers = []

    async def carry(reader, writer):
        writers.append(writer)
        with suppress(OSError):
            while data := await reader.read(65_536):
                loop.call_later(seconds, writer.write, data)
        loop.call_later(seconds, writer.close)

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(place.hostname, place.port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    async def shut():
        server.close()
        for writer in writers:
            writer.close()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    (thread := threading.Thread(target=loop.run_forever, daemon=True)).start()
    opening = asyncio.start_server(relay, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(opening, loop).result(20)
    try:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}{place.path}"
    finally:
        asyncio.run_coroutine_threadsafe(shut(), loop).result(20)
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
