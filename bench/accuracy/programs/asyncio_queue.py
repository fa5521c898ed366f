"""Producers and consumers on an event loop, which runs every callback through one function."""

from __future__ import annotations

import asyncio
import json


async def produce(queue: asyncio.Queue[str]) -> None:
    for number in range(600):
        await queue.put(json.dumps({"number": number, "squares": [number**2] * 5}))


async def consume(queue: asyncio.Queue[str]) -> None:
    for _ in range(600):
        json.loads(await asyncio.wait_for(queue.get(), 60))
        await asyncio.sleep(0)


async def main() -> None:
    queue: asyncio.Queue[str] = asyncio.Queue(8)
    await asyncio.gather(*(role(queue) for role in (produce, consume) for _ in range(4)))


asyncio.run(main())
