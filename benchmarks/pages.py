"""Times a first page of results in Chromium, beside a server that only replays the same bytes.

slif serve &
python -m benchmarks.pages http://127.0.0.1:8000
"""

import argparse
import shutil
import statistics
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import httpx
from playwright.sync_api import Browser, sync_playwright

QUERIES = ("", "actin", "type:gel protein:actin", "type:fluorescence location:nuclear", "x:time", "mice tumor")
REPEATS = 3
# When the HTML had arrived, and when the page was painted and every thumbnail on the screen had arrived.
TIMES = """async () => {
    const visible = [...document.images].filter(image => image.getBoundingClientRect().top < innerHeight);
    await Promise.all(visible.map(image => image.decode()));
    await new Promise(requestAnimationFrame);
    const ends = visible.map(image => performance.getEntriesByName(image.src)[0]?.responseEnd ?? 0);
    const painted = performance.getEntriesByName("first-contentful-paint")[0]?.startTime ?? performance.now();
    return [performance.getEntriesByType("navigation")[0].responseEnd, Math.max(painted, ...ends)];
}"""


def replaying(gateway: httpx.Client) -> str:
    fetch = cache(gateway.get)

    class Replay(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            reply = fetch(self.path)
            self.send_response(reply.status_code)
            for name in ("content-type", "content-length"):
                self.send_header(name, reply.headers[name])
            self.end_headers()
            self.wfile.write(reply.content)

        def log_message(self, *_: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Replay)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


def measure(browser: Browser, roots: dict[str, str]) -> dict[str, list[list[float]]]:
    """The browser's cache is off, so only the server's thumbnail cache helps."""
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.setCacheDisabled", {"cacheDisabled": True})
    times: dict[str, list[list[float]]] = {}
    for query in QUERIES:
        for repeat in range(1 + REPEATS):
            for name, root in roots.items():
                page.goto(f"{root}/search?{urlencode({'q': query})}", timeout=120_000)
                times.setdefault(name if repeat else f"{name}, first visit", []).append(page.evaluate(TIMES))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    url = parser.parse_args().url
    with httpx.Client(base_url=url, timeout=120) as gateway, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        times = measure(browser, {"gateway": url, "replay": replaying(gateway)})
    medians = {name: [statistics.median(column) for column in zip(*rows, strict=True)] for name, rows in times.items()}
    for name in ("gateway, first visit", "gateway", "replay"):
        html, shown = medians[name]
        print(f"{name}: HTML {html:.0f} ms, shown {shown:.0f} ms, {shown / medians['replay'][1]:.2f} times the replay")


if __name__ == "__main__":
    main()
