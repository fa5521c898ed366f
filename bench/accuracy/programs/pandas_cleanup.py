"""Clean, reshape and export a small table with pandas, imports included."""

import pandas as pd

readings = pd.DataFrame(
    {
        "sensor": [f" s{n % 9} " for n in range(900)],
        "hour": [n // 9 for n in range(900)],
        "level": [None if n % 13 == 0 else n % 41 for n in range(900)],
    }
)
for _ in range(5):
    clean = readings.assign(sensor=readings.sensor.str.strip().astype("category")).ffill().dropna()
    wide = clean.pivot(index="hour", columns="sensor", values="level")
    wide.corr().round(2).to_dict()
    wide.reset_index().melt(id_vars="hour").query("value > 20").nlargest(5, "value").to_csv()
    pd.crosstab(pd.cut(clean.level, 4), clean.sensor).cumsum()
