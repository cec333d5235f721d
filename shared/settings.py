"""What an operator can set, each through an environment variable that begins with `PECIA_`."""

from pathlib import Path
from typing import Annotated

import platformdirs
from pydantic import BeforeValidator, Field
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


def _split(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PECIA_", env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("pecia"))
    database_url: str | None = None
    max_body_bytes: int = Field(default=256 << 20, gt=0, lt=1 << 31)
    # Names besides loopback's by which the server is reached, as through a proxy.
    allowed_hosts: Annotated[list[str], NoDecode, BeforeValidator(_split)] = []
