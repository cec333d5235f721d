"""What an operator can set, each through an environment variable that begins with `PECIA_`."""

from pathlib import Path

import platformdirs
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PECIA_", env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("pecia"))
    database_url: str | None = None
    max_body_bytes: int = Field(default=256 << 20, gt=0, lt=1 << 31)
