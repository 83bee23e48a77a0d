"""One HTTP request to a witness, bounded in time and size."""

import asyncio
import ssl

import httpx

from adjudicator.post.errors import Undelivered
from adjudicator.post.tls import checking_context
from adjudicator.text import one_line


def fetch(
    url: str, method: str, path: str, *, body: bytes | None, headers: dict[str, str], most: int, seconds: float
) -> tuple[int, bytes]:
    """The status, and the answer up to just past `most` bytes. It follows no redirect and uses no proxy."""
    try:
        request = httpx.Request(method, url + path, content=body, headers=headers)
        # A socket's timeout starts afresh with every byte, so only a cancelled task stops a server that drips them.
        return asyncio.run(asyncio.wait_for(_send(request, most), seconds))
    except TimeoutError:
        raise Undelivered(f"The witness at {url} could not be reached (no answer in {seconds:g} seconds).") from None
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
        raise _unreachable(url, error) from error


async def _send(request: httpx.Request, most: int) -> tuple[int, bytes]:
    # Reading the authorities can take ten times as long as a roll, so a plain address gets a context that trusts none.
    authorities = checking_context() if request.url.scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    async with httpx.AsyncClient(verify=authorities, trust_env=False, follow_redirects=False, timeout=None) as client:
        response = await client.send(request, stream=True)
        answer = bytearray()
        async for chunk in response.aiter_raw():  # never unpacked, so it cannot grow past the limit unseen
            answer += chunk
            if len(answer) > most:
                break
        return response.status_code, bytes(answer)


def _unreachable(url: str, error: BaseException) -> Undelivered:
    cause: BaseException | None = error
    while cause is not None:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return Undelivered(
                f"The certificate of the witness at {url} cannot be trusted ({cause.verify_message}). "
                "Tell whoever runs it."
            )
        cause = cause.__cause__ or cause.__context__
    reason = one_line(str(error))[:200] or "the connection was lost"
    return Undelivered(f"The witness at {url} could not be reached ({reason}).")
