"""Submits jobs. Once a call here has returned, the job survives any crash."""

import time
import uuid
from collections.abc import Mapping
from pathlib import PurePath

from dbos import DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions
from pydantic import PositiveInt
from sqlalchemy import Connection, insert, select, update

from slif import tracing
from slif.errors import InputError, OverloadedError
from slif.images import content_key
from slif.jobs.ledger import UNFINISHED, Ledger
from slif.records.access import OPERATOR, Caller
from slif.records.base import Record
from slif.records.jobs import Job, JobKind
from slif.records.sources import Document
from slif.settings import Environment
from slif.store.schema import jobs
from slif.store.store import Store
from slif.store.writer import images_of

APPLICATION = "slif"
WORKFLOW = "run_job"
# DBOS resumes only jobs of its own version. Ours keep no checkpoints, so every release can run every job.
APPLICATION_VERSION = "1"
# Posted papers have their own queue, so they never wait for a bulk ingest to end.
POSTED, BULK = "posted", "bulk"


class QueueSettings(Environment):
    max_queued_uploads: PositiveInt = 1000
    """Unfinished jobs that one lab may have before its uploads are answered with 429."""


class Upload(Record):
    filename: str
    key: str
    caption: str


class JobQueue(Ledger):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._settings = QueueSettings()
        self._client = DBOSClient(
            system_database_engine=store.database.engine,
            serializer=DBOSPortableJSONSerializer(),
            application_name=APPLICATION,
            lazy=True,
        )

    def submit_upload(self, filename: str, data: bytes, caption: str, caller: Caller) -> Job:
        """What a lab posts is private to it until it publishes the paper."""
        if caller.owner is None:
            raise InputError("storing a paper needs an API key")
        if caller.owner != OPERATOR and self.depth(caller.owner) >= self._settings.max_queued_uploads:
            raise OverloadedError(f"{self._settings.max_queued_uploads} of your uploads are still waiting")
        upload = Upload(filename=filename, key=content_key(data), caption=caption)
        return self._submit("upload", filename, caller.owner, upload.model_dump_json(), {upload.key: data})

    def submit_document(self, document: Document, owner: str = OPERATOR) -> Job:
        # The folders of the operator's machine are nothing for a public record.
        payload = document.model_copy(update={"source": PurePath(document.source).name}).model_dump_json()
        images = {image.key: image.data for image in images_of(document)}
        return self._submit("document", document.source, owner, payload, images)

    def submit_reanalysis(self, paper_id: str) -> Job:
        return self._submit("reanalysis", paper_id, OPERATOR, paper_id, {})

    def retry(self, job_id: str) -> Job:
        again = update(jobs).where(jobs.c.id == job_id, jobs.c.state == "failed").returning(jobs.c.kind)
        with self._database.write() as connection:
            kind = connection.scalar(again.values(state="queued", tries=0, error=None))
            if kind is None:
                raise InputError(f"there is no failed job {job_id}")
            self._enqueue(connection, job_id, kind)
        return self.these([job_id])[0]

    def _submit(self, kind: JobKind, name: str, owner: str, payload: str, objects: Mapping[str, bytes]) -> Job:
        job = Job(id=uuid.uuid4().hex, name=name, state="queued")
        row = {"owner": owner, "payload_hash": content_key(payload.encode())}
        # A reanalysis that is under way may have read its paper before the change that asks for this one.
        pending = jobs.c.state == "queued" if kind == "reanalysis" else UNFINISHED
        with self._database.read() as connection:
            twin = connection.scalar(select(jobs.c.id).filter_by(**row).where(pending))
        if twin:
            return self.these([twin])[0]
        self._store.holds.put(job.id, objects)
        row |= {"id": job.id, "name": name, "kind": kind, "state": job.state, "trace": tracing.current()}
        with self._database.write() as connection:
            connection.execute(insert(jobs).values(**row, payload=payload, created=time.time()))
            self._enqueue(connection, job.id, kind)
        return job

    def _enqueue(self, connection: Connection, job_id: str, kind: JobKind) -> None:
        queue = POSTED if kind == "upload" else BULK
        options = EnqueueOptions(workflow_name=WORKFLOW, queue_name=queue, app_version=APPLICATION_VERSION)
        self._client.enqueue_in_transaction(connection, options, job_id)
