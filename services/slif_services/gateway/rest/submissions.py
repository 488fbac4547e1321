"""Storing, publishing and removing papers."""

from fastapi import APIRouter, Response
from pydantic import BaseModel, StrictBool

from slif.errors import InputError
from slif.records.jobs import Job
from slif_services.gateway.context import Services, Submitter
from slif_services.gateway.uploads import PostedFile

router = APIRouter(prefix="/v1", tags=["submissions"])


class Visibility(BaseModel):
    public: StrictBool


@router.post("/papers", status_code=202)
def submit(backend: Services, caller: Submitter, posted: PostedFile, response: Response) -> Job:
    """Analyse and store a paper. A lab's paper is private to the lab until it is published."""
    if not posted.data:
        raise InputError("the file is empty")
    job = backend.jobs.submit_upload(posted.name, posted.data, posted.caption, caller)
    response.headers["Location"] = f"/v1/jobs/{job.id}"
    return job


@router.get("/jobs")
def jobs(backend: Services, caller: Submitter) -> list[Job]:
    """The caller's latest jobs."""
    return backend.jobs.jobs(caller)


@router.get("/jobs/{id}")
def job(backend: Services, caller: Submitter, id: str) -> Job:
    return backend.jobs.job(id, caller)


@router.patch("/papers/{id:path}")
def publish(backend: Services, caller: Submitter, id: str, visibility: Visibility) -> Visibility:
    """Publish a paper, or make it private again. For its owner, or an admin."""
    backend.store.writer.set_public(id, caller, public=visibility.public)
    return visibility


@router.delete("/papers/{id:path}", status_code=204)
def remove(backend: Services, caller: Submitter, id: str) -> None:
    """Delete a paper with its images. For its owner, or an admin."""
    backend.store.writer.remove(id, caller)
