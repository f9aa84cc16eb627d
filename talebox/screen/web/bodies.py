"""Reading the body of a request."""

import asyncio
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

LARGEST_BODY = 16_384
WAIT_SECONDS = 20

ModelT = TypeVar("ModelT", bound=BaseModel)


async def body_of(request: Request) -> bytes:
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            return await request.body()
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The body never arrived.") from None


async def body_as(model: type[ModelT], request: Request, example: str) -> ModelT:
    try:
        return model.model_validate_json(await body_of(request))
    except ValidationError:
        raise HTTPException(400, f"Send {example}.") from None
