"""A web of hosts on loopback addresses, which notes how each host was treated."""

import asyncio
import gzip
import random
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

HOSTS = 50
LATENCY = 0.05
WORDS = (
    "the of and a to in is that it was for on with as by river harvest village market "
    "winter letter garden bridge school evening council walked opened carried remembered"
)
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01"


def reply(
    body: bytes, kind: str = "text/html", status: int = 200, more: str = ""
) -> bytes:
    head = f"HTTP/1.1 {status} X\r\nContent-Type: {kind}\r\n{more}"
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body


@cache
def prose() -> str:
    draw = random.Random(0)
    paragraphs = (" ".join(draw.choices(WORDS.split(), k=80)) for _ in range(40))
    return "".join(f'<div class="part"><p>{text}.</p></div>' for text in paragraphs)


def article(title: str, links: list[str]) -> bytes:
    menu = "".join(f'<li><a href="{link}">Read on</a></li>' for link in links)
    return reply(f"<!doctype html><h1>{title}</h1><ul>{menu}</ul>{prose()}".encode())


def odd_site(path: str, accepts_gzip: bool) -> bytes:
    """A small site with a redirect, an old encoding, chunks, compression and files."""
    links = "".join(
        f"<a href={name}>{name}</a> " for name in ["old", "chunks", "zipped"]
    )
    match path:
        case "/":
            return reply(f"<html><link rel=stylesheet href=a.css>{links}".encode())
        case "/old":
            return reply(b"", status=301, more="Location: /new\r\n")
        case "/new":
            return reply(b"<html><p>Caf\xe9", "text/html; charset=iso-8859-1")
        case "/chunks":
            head = b"HTTP/1.1 200 X\r\nContent-Type: text/html\r\nTransfer-Encoding: chunked"
            return head + b"\r\n\r\n9\r\n<html>Chu\r\n4\r\nnked\r\n0\r\n\r\n"
        case "/zipped" if accepts_gzip:
            body = gzip.compress(b"<html>Zipped")
            return reply(body, more="Content-Encoding: gzip\r\n")
        case "/zipped":
            return reply(b"<html>Zipped")
        case "/a.css":
            return reply(b"p { background: url(dot.png) }", "text/css")
        case "/dot.png":
            return reply(PNG, "image/png")
    return reply(b"", status=404)


# From the host's number, the path and whether gzip is accepted, to the whole reply.
Site = Callable[[int, str, bool], bytes]


@dataclass
class Load:
    requests: int = 0
    open: int = 0
    most_open: int = 0


class Connection(asyncio.Protocol):
    def __init__(self, web: "Web", host: int) -> None:
        self.web, self.host, self.received = web, host, b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        self.received += data
        if self.received.endswith(b"\r\n\r\n"):
            head, self.received = self.received.decode(), b""
            load = self.web.loads[self.host]
            load.requests += 1
            load.open += 1
            load.most_open = max(load.most_open, load.open)
            self.web.loop.call_later(LATENCY, self.answer, head, load)

    def answer(self, head: str, load: Load) -> None:
        load.open -= 1
        path = head.split(" ")[1]
        self.transport.write(
            reply(b"User-agent: *\nDisallow: /private\n", "text/plain")
            if path == "/robots.txt"
            else self.web.site(self.host, path, "gzip" in head)
        )


class Web:
    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self.bases = [self.listen(host) for host in range(HOSTS)]
        self.serve(lambda _, path, accepts_gzip: odd_site(path, accepts_gzip))
        threading.Thread(target=self.loop.run_forever, daemon=True).start()

    def listen(self, host: int) -> str:
        address = f"127.0.1.{host + 1}"
        opening = self.loop.create_server(lambda: Connection(self, host), address, 0)
        port = self.loop.run_until_complete(opening).sockets[0].getsockname()[1]
        return f"http://{address}:{port}"

    def serve(self, site: Site) -> None:
        self.site, self.loads = site, [Load() for _ in range(HOSTS)]
