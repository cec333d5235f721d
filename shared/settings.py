"""What an operator can set, each through an environment variable that begins with `PECIA_`."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

import platformdirs
from pydantic import BeforeValidator, Field, FilePath, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from pecia.shared.compute.machine import total_memory
from pecia.shared.contracts.memory import Memory
from pecia.shared.contracts.operation import Service
from pecia.shared.errors import BadInputError

_LEAST_CEILING_GIB = 4


def _split(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _pairs(value: object) -> object:
    if not isinstance(value, str):
        return value
    return dict(pair.partition("=")[::2] for pair in value.replace(",", " ").split())


_Names = Annotated[list[str], NoDecode, BeforeValidator(_split)]
_Address = Annotated[str, Field(pattern=r"^\S+:[0-9]+$")]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PECIA_", env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("pecia"))
    database_url: str | None = Field(default=None, repr=False)
    # The only Dask scheduler that a server's callers may use.
    scheduler: str | None = None
    # For translations and meaning: a folder, or a name on the Hugging Face hub.
    model: str = "sentence-transformers/LaBSE"

    # The services that run apart, as NAME=HOST:PORT, and what they ask of those who call them.
    services: Annotated[dict[Service, _Address], NoDecode, BeforeValidator(_pairs)] = {}
    service_secret: SecretStr | None = Field(default=None, min_length=16)
    deadline_seconds: float = Field(default=600, gt=0)
    # This process's certificate and its key, and the authority that signed those of the services.
    tls_certificate: FilePath | None = None
    tls_key: FilePath | None = None
    tls_authority: FilePath | None = None

    # Names besides loopback's by which a server without keys is reached, as through a proxy.
    allowed_hosts: _Names = []
    webhook_hosts: _Names = []

    max_body_bytes: int = Field(default=256 << 20, gt=0, lt=1 << 31)
    max_batch: int = Field(default=1_000_000, gt=0)
    # For each call and each job.
    max_memory: Memory | None = None
    # These two count for each key.
    max_rate: float = Field(default=2000, gt=0)
    max_queued_jobs: int = Field(default=10_000, gt=0)

    log_level: Annotated[
        Literal["INFO", "WARNING", "ERROR"], BeforeValidator(lambda name: str(name).upper())
    ] = "INFO"

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            first = error.errors(include_input=False)[0]
            name = f"PECIA_{str(first['loc'][0]).upper()}" if first["loc"] else None
            raise BadInputError(first["msg"].removeprefix("Value error, "), field=name) from None

    @model_validator(mode="after")
    def _whole_certificate(self) -> Self:
        if bool(self.tls_certificate) != bool(self.tls_key):
            raise ValueError("set both PECIA_TLS_CERTIFICATE and PECIA_TLS_KEY, or neither")
        return self

    def memory_ceiling(self) -> str:
        return self.max_memory or f"{max(total_memory() // 2 >> 30, _LEAST_CEILING_GIB)}GiB"

    def shared_secret(self) -> bytes:
        if self.service_secret is None:
            raise BadInputError(
                "services that run apart need it. Give them and the gateway the same random text",
                field="PECIA_SERVICE_SECRET",
            )
        return self.service_secret.get_secret_value().encode()
