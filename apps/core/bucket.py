"""Stored files in an S3 bucket. Only a school that has one imports this, and boto3 with it."""

from typing import Any, NoReturn

from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from storages.backends.s3 import S3Storage

from apps.core.limits import MB


class Bucket(S3Storage):  # type: ignore[misc]
    def __init__(self, *, addressing_style: str, **options: Any) -> None:
        config = Config(
            s3={"addressing_style": addressing_style},
            connect_timeout=5,
            retries={"mode": "standard"},
            max_pool_connections=64,  # A class plays its recordings at once.
            # Few services but Amazon's own accept the checksums that boto3 would otherwise add.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        )
        # An opened file is downloaded whole. Past this size it goes to a temporary file, not to memory.
        super().__init__(client_config=config, max_memory_size=8 * MB, **options)

    def fault(self) -> str | None:
        """Why it cannot be used. Unasked, a misspelt bucket would look like one whose files are all lost."""
        try:
            self.connection.meta.client.head_bucket(Bucket=self.bucket_name)
        except (BotoCoreError, ClientError) as error:
            return str(error)
        return None

    def read_span(self, name: str, span: range) -> bytes:
        return bytes(self.bucket.Object(name).get(Range=f"bytes={span[0]}-{span[-1]}")["Body"].read())

    def url(self, *_: Any, **__: Any) -> NoReturn:
        raise NotImplementedError("Files leave only through views that check who asks.")
