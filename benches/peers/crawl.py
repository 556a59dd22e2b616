"""Crawls with Scrapy and stores each page: crawl.py SEEDS OUT DELAY."""

import sys
from collections.abc import Iterator
from pathlib import Path

from scrapy import Request, Spider
from scrapy.crawler import CrawlerProcess
from scrapy.http import TextResponse


class Pages(Spider):
    name = "pages"
    start_urls = Path(sys.argv[1]).read_text().split()

    def parse(self, response: TextResponse) -> Iterator[dict[str, str] | Request]:
        yield {"url": response.url, "html": response.text}
        yield from response.follow_all(css="a")


process = CrawlerProcess(
    {
        "ROBOTSTXT_OBEY": True,
        "CONCURRENT_REQUESTS": 128,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 1,
        "DOWNLOAD_DELAY": float(sys.argv[3]),
        "RANDOMIZE_DOWNLOAD_DELAY": False,
        # What Scrapy's manual advises for a crawl of many hosts.
        "SCHEDULER_PRIORITY_QUEUE": "scrapy.pqueues.DownloaderAwarePriorityQueue",
        "COOKIES_ENABLED": False,
        "TELNETCONSOLE_ENABLED": False,
        "LOG_LEVEL": "WARNING",
        "FEEDS": {sys.argv[2]: {"format": "jsonlines", "overwrite": True}},
    }
)
process.crawl(Pages)
process.start()
