"""A small order pipeline to profile.

`checksum` is hot, and has two callers of very different weight. The consumer thread looks busy in
most profilers, but spends nearly all its time blocked in `queue.get`.
"""

from __future__ import annotations

import json
import queue
import random
import threading
import time
from decimal import Decimal
from typing import NamedTuple


class Order(NamedTuple):
    customer: str
    items: list[str]
    cents: int


def checksum(text: str) -> int:
    value = 0
    for character in text:
        value = (value * 31 + ord(character)) % 1_000_003
    return value


def make_orders(rng: random.Random, count: int) -> list[Order]:
    return [
        Order(
            customer=f"customer-{rng.randrange(500)}",
            items=[f"item-{rng.randrange(9000):04}" for _ in range(8)],
            cents=rng.randrange(100, 90_000),
        )
        for _ in range(count)
    ]


def validate(orders: list[Order]) -> list[Order]:
    return [order for order in orders if checksum(order.customer * 12) % 97]


def remove_duplicates(orders: list[Order]) -> list[Order]:
    seen = {}
    for order in orders:
        seen[checksum(repr(order) * 5)] = order
    return list(seen.values())


def invoice(orders: list[Order]) -> str:
    rows = [{"to": order.customer, "due": str(Decimal(order.cents) / 100)} for order in orders]
    return json.dumps(rows, indent=2)


def send_invoices(outbox: queue.Queue[str | None]) -> None:
    while outbox.get() is not None:
        time.sleep(0.002)


def main() -> None:
    rng = random.Random(1)
    outbox: queue.Queue[str | None] = queue.Queue()
    consumer = threading.Thread(target=send_invoices, args=(outbox,), name="sender")
    consumer.start()
    for _ in range(25):
        orders = validate(make_orders(rng, 600))
        outbox.put(invoice(remove_duplicates(orders)))
    outbox.put(None)
    consumer.join()


if __name__ == "__main__":
    main()
