"""Where the store lives."""

from pathlib import Path
from typing import Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr

from slif.settings import Environment


class StoreSettings(Environment):
    data_dir: Path = Field(default_factory=lambda: user_data_path("slif"))
    """Folder of the one-machine store, by default the user's data folder. In a cluster it holds only the index."""
    database_url: SecretStr | None = None
    """A `postgresql://` URL; add `?sslmode=verify-full` for TLS. By default SQLite in the data folder."""
    s3_endpoint: str | None = None
    """`host:port` of MinIO or another S3 store. By default images lie in the data folder."""
    s3_bucket: str = "slif"
    """The bucket, made if it is missing."""
    s3_access_key: str | None = None
    """Access key of the S3 store."""
    s3_secret_key: SecretStr | None = None
    """Secret key of the S3 store."""
    s3_region: str | None = None
    """Region of the bucket, if the store needs one."""
    s3_tls: bool = True
    """Whether to reach the S3 store by HTTPS."""
    s3_ca_file: Path | None = None
    """Certificates to trust for the S3 store, in place of the system's."""

    @classmethod
    def in_folder(cls, folder: Path) -> Self:
        """A one-machine store, whatever the environment says."""
        return cls(data_dir=folder, database_url=None, s3_endpoint=None)

    @property
    def sqlite_path(self) -> Path:
        return self.data_dir.expanduser().resolve() / "slif.db"

    @property
    def exists(self) -> bool:
        return self.database_url is not None or self.sqlite_path.exists()
