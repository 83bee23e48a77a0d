"""What the page sends: the body of a request, its files, and the logs in them."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from adjudicator.errors import Malformed
from adjudicator.post.extract import find_in_each


class Body(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Upload(Body):
    name: Annotated[str, Field(max_length=300)]
    data: Base64Bytes


class Files(Body):
    files: Annotated[list[Upload], Field(max_length=200, default_factory=list)]


def named_logs(files: Sequence[Upload]) -> tuple[list[tuple[str, bytes]], list[str]]:
    """Each log with its file's name, and what was wrong with the other files. Raises if there is no log at all."""
    logs, errors = find_in_each(files, lambda file: (file.data, file.name))
    if not logs:
        raise errors[0] if errors else Malformed("Drop a move file, or paste the whole mail.")
    return [(file.name, log) for file, log in logs], [str(error) for error in errors]


def logs_in(files: Sequence[Upload]) -> list[bytes]:
    return [log for _, log in named_logs(files)[0]]
