"""The yardstick: a bare FastAPI route that echoes a small model."""

from fastapi import FastAPI
from pydantic import BaseModel

app = FastAPI()


class Echo(BaseModel):
    pool: int
    dc: int = 1


@app.post("/echo")
async def echo(body: Echo) -> Echo:
    return body
