"""Group, join, pivot and print a table with pandas, imports included."""

import io

import numpy as np
import pandas as pd

random = np.random.default_rng(1)
orders = pd.DataFrame(
    {
        "shop": random.choice(list("abcdefgh"), 4000),
        "day": pd.date_range("2020-01-01", periods=4000, freq="h"),
        "units": random.integers(1, 50, 4000),
        "price": random.random(4000),
    }
)
orders["value"] = orders.units * orders.price
totals = orders.groupby("shop").agg({"value": ["sum", "mean"], "units": "max"})
joined = orders.merge(orders.groupby("shop").value.mean().rename("usual").reset_index(), on="shop")
joined.head(500).apply(lambda row: row.value - row.usual, axis=1)
orders.pivot_table(index=orders.day.dt.month, columns="shop", values="value").to_string()
orders.set_index("day").resample("D").value.sum().rolling(7).mean().describe()
pd.read_csv(io.StringIO(orders.to_csv()), parse_dates=["day"]).sort_values(["shop", "value"])
for _, group in orders.groupby(orders.day.dt.day):
    group[group.units > 10].describe()
