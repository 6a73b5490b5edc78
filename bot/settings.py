"""Settings, from the environment or a `.env` file in the working folder."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from data.text import UserError


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MATINEE_", env_ignore_empty=True, extra="ignore", frozen=True)

    token: SecretStr | None = None
    home: Path = Field(default_factory=lambda: user_data_path("matinee"))
    database_url: SecretStr | None = None
    api_url: str = "https://api.telegram.org"
    send_rate: float = Field(30, ge=0, allow_inf_nan=False)

    @property
    def database(self) -> str:
        return self.database_url.get_secret_value() if self.database_url else f"sqlite:///{self.home / 'matinee.db'}"


def load_settings() -> Settings:
    """Read the settings and make sure that the home folder exists."""
    try:
        settings = Settings(_env_file=".env", _env_file_encoding="utf-8-sig")
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        name = f"MATINEE_{str(problem['loc'][0]).upper()}"
        raise UserError("{name} is not valid: {problem}.", name=name, problem=problem["msg"]) from None
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return settings
