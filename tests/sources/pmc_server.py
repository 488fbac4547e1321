"""Answers as PubMed Central's bucket and Europe PMC's search are documented to, and fails on request."""

import hashlib
import json
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit


class Request(NamedTuple):
    path: str
    query: dict
    range: str | None
    time: float


class PmcServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.objects, self.hits, self.requests = {}, [], []
        self.faults = defaultdict(list)
        """By path, what the next requests get: a status, "cut", "corrupt", or a body to send with status 200."""

    def publish(self, name, xml, media=None, pdf=None, **fields):
        def stored(file, data):
            self.objects[f"{name}/{file}"] = data
            return f"s3://pmc-oa-opendata/{name}/{file}?md5={hashlib.md5(data).hexdigest()}"

        pmcid, version = name.split(".")
        metadata = {"pmcid": pmcid, "version": int(version), "pmid": 1000 + int(pmcid[3:]), "doi": f"10.5555/{pmcid}"}
        metadata |= {"is_manuscript": False, "is_retracted": False, "license_code": "CC BY"}
        metadata |= {"xml_url": stored(f"{name}.xml", xml)} | ({"pdf_url": stored(f"{name}.pdf", pdf)} if pdf else {})
        metadata["media_urls"] = [stored(file, data) for file, data in (media or {}).items()]
        self.objects[f"metadata/{name}.json"] = json.dumps(metadata | fields).encode()

    def asked_for(self, ending):
        return [request for request in self.requests if request.path.endswith(ending)]

    def answer(self, request):
        if request.path == "search":
            return self._search(request.query)
        if request.query.get("list-type") == "2":
            prefix = request.query["prefix"]
            folders = sorted({key.split("/")[0] for key in self.objects if key.startswith(prefix)})
            listed = "".join(f"<CommonPrefixes><Prefix>{folder}/</Prefix></CommonPrefixes>" for folder in folders)
            namespace = "http://s3.amazonaws.com/doc/2006-03-01/"
            return (
                f'<ListBucketResult xmlns="{namespace}"><Prefix>{prefix}</Prefix>{listed}</ListBucketResult>'.encode()
            )
        return self.objects.get(request.path)

    def _search(self, query):
        if int(query["pageSize"]) > 1000:
            return b"<errorBean><errCode>404</errCode><errMsg>Invalid page size provided</errMsg></errorBean>"
        start = int(query["cursorMark"].strip("*") or 0)
        end = start + int(query["pageSize"])
        results = [{"id": "1", "source": "MED"} | ({"pmcid": hit} if hit else {}) for hit in self.hits[start:end]]
        more = {"nextCursorMark": str(end)} if end < len(self.hits) else {}
        return json.dumps({"hitCount": len(self.hits), "resultList": {"result": results}} | more).encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        request = Request(unquote(url.path[1:]), dict(parse_qsl(url.query)), self.headers["Range"], time.monotonic())
        self.server.requests.append(request)
        faults = self.server.faults[request.path]
        fault = faults.pop(0) if faults else None
        status, body = 200, fault if isinstance(fault, bytes) else self.server.answer(request)
        if isinstance(fault, int) or body is None:
            status, body = fault or 404, b"<Error><Code>NoSuchKey</Code></Error>"
        elif request.range:
            status, body = 206, body[int(request.range.removeprefix("bytes=").rstrip("-")) :]
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        if status == 429:
            self.send_header("Retry-After", "1")
        self.end_headers()
        self.wfile.write({"cut": body[: len(body) // 2], "corrupt": body[::-1]}.get(fault, body))

    def log_message(self, *_):
        pass
