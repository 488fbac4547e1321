"""Objects in MinIO or any other S3 store."""

import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import urllib3
from minio import Minio
from minio.commonconfig import ENABLED, Filter
from minio.error import MinioException, S3Error
from minio.lifecycleconfig import Expiration, LifecycleConfig, Rule

from slif.errors import NotFoundError, UnavailableError
from slif.store.objects import TEMPORARY, StoredObject
from slif.store.settings import StoreSettings

log = logging.getLogger(__name__)


class S3Objects:
    def __init__(self, settings: StoreSettings) -> None:
        self._bucket = settings.s3_bucket
        self._client = Minio(
            settings.s3_endpoint or "",
            access_key=settings.s3_access_key,
            secret_key=settings.s3_secret_key.get_secret_value() if settings.s3_secret_key else None,
            region=settings.s3_region,
            secure=settings.s3_tls,
            # The client's own pool would wait five minutes for a store that is down.
            http_client=urllib3.PoolManager(
                timeout=urllib3.Timeout(connect=3, read=30),
                retries=urllib3.Retry(2, backoff_factor=0.2, status_forcelist=[500, 502, 503, 504]),
                ca_certs=settings.s3_ca_file,
                maxsize=16,
            ),
        )
        self._prepared = False

    def put(self, key: str, data: bytes) -> None:
        with self._reaching():
            self._client.put_object(self._bucket, key, io.BytesIO(data), len(data))

    def get(self, key: str) -> bytes:
        with self._reaching():
            return self._client.get_object(self._bucket, key).read()

    def delete(self, key: str) -> None:
        with self._reaching():
            self._client.remove_object(self._bucket, key)

    def __iter__(self) -> Iterator[StoredObject]:
        with self._reaching():
            for item in self._client.list_objects(self._bucket):
                if item.object_name and item.last_modified:
                    yield StoredObject(item.object_name, item.last_modified.timestamp())

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            if not self._prepared:
                self._prepare_bucket()
            yield
        except (MinioException, urllib3.exceptions.HTTPError) as error:
            if isinstance(error, S3Error) and error.code == "NoSuchKey":
                raise NotFoundError(f"the object {error.object_name} is missing from the store") from None
            cause = error.message if isinstance(error, S3Error) else error
            raise UnavailableError(f"the object store cannot be used: {cause}") from error

    def _prepare_bucket(self) -> None:
        if not self._client.bucket_exists(self._bucket):
            try:
                self._client.make_bucket(self._bucket)
            except S3Error as error:
                if error.code != "BucketAlreadyOwnedByYou":
                    raise
        self._expire_temporary_keys()
        self._prepared = True

    def _expire_temporary_keys(self) -> None:
        rule = Rule(ENABLED, rule_filter=Filter(prefix=TEMPORARY), rule_id="slif-tmp", expiration=Expiration(days=1))
        try:
            config = self._client.get_bucket_lifecycle(self._bucket)
            rules = config.rules if config else []
            if all(other.rule_id != rule.rule_id for other in rules):
                self._client.set_bucket_lifecycle(self._bucket, LifecycleConfig([*rules, rule]))
        except S3Error as error:
            log.warning("the bucket takes no expiry rule (%s); workers sweep temporary keys instead", error.code)
