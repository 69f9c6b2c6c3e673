"""
Double descent
==============

Fit 21 days of weather with more and more waves, through the point where the fit becomes perfect.
Then check the exact risk on Gaussian features, where more data can hurt unless there is a penalty.
"""

# %%
# Waves through 21 days
# ---------------------
# The features are a constant, and a sine and a cosine for each wave. All waves after the first are
# scaled down, which matters only once there are many perfect fits to choose from.

import numpy as np

from mldict import check_estimate, check_rate, control, record, rng
from mldict.datasets import load_weather
from mldict.ml import Ridge, least_squares, mean_squared_error, minimum_norm_risk

tmax = load_weather()["tmax"][-365:]
angles = np.outer(2 * np.pi * np.arange(365) / 365, np.arange(1, 151))
waves = np.stack([np.cos(angles), np.sin(angles)], axis=2).reshape(365, 300)


def features(scale):
    return np.column_stack([np.ones(365), waves[:, :2], scale * waves[:, 2:]])


def curve(X, days):
    return X @ least_squares(X[days], tmax[days])


def errors_elsewhere(X, orders):
    """The RMSE on the other days, after learning from the first 21 of each order."""
    squared = [mean_squared_error(tmax[o[21:]], curve(X, o[:21])[o[21:]]) for o in orders]
    return np.sqrt(squared)


orders = rng(1).permuted(np.tile(np.arange(365), (50, 1)), axis=1)
design = features(0.05)
sizes = [1, 3, 7, 13, 17, 21, 25, 31, 51, 101, 301]
rmse = {d: errors_elsewhere(design[:, :d], orders) for d in sizes}
check_rate(
    "double-descent-peak",
    rmse[21] > 3 * np.maximum(rmse[3], rmse[301]),
    at_least=0.8,
    measures="the error with 21 features is over three times those with 3 and with 301",
)
penalized = [Ridge(0.01).fit(design[o[:21], 1:21], tmax[o[:21]]) for o in orders]
calm = [
    mean_squared_error(tmax[o[21:]], model.predict(design[o[21:], 1:21])) ** 0.5
    for model, o in zip(penalized, orders, strict=True)
]
control("double-descent-peak", calm > 3 * np.maximum(rmse[3], rmse[301]), "with a ridge penalty")
for d in 3, 21, 301:
    record(f"rmse-{d}", np.median(rmse[d]))

# %%
# A harmless perfect fit
# ----------------------


def benign(X, errors):
    perfect = [np.allclose(curve(X, days)[days], tmax[days]) for days in orders[:, :21]]
    return perfect & (errors < 1.15 * rmse[3])


check_rate(
    "double-descent-benign",
    benign(design, rmse[301]),
    at_least=0.8,
    measures="301 features fit perfectly, and err less than 15% more than 3 do on other days",
)
unscaled = errors_elsewhere(features(1), orders)
control("double-descent-benign", benign(features(1), unscaled), "with all waves at one scale")
record("rmse-unscaled", np.median(unscaled))

# %%
# The exact risk
# --------------
# With standard normal features, the excess risk is the squared distance from the true weights.


def excess_risks(m, d, signal, noise, generator):
    X, w = generator.normal(size=(6000, m, d)), np.full((d, 1), np.sqrt(signal / d))
    y = X @ w + generator.normal(0, np.sqrt(noise), (6000, m, 1))
    fit = np.linalg.solve(X.mT @ X, X.mT @ y) if m > d else X.mT @ np.linalg.solve(X @ X.mT, y)
    return np.sum((fit - w) ** 2, axis=(1, 2))


generator = rng(2)
tall, wide = excess_risks(16, 5, 2, 3, generator), excess_risks(5, 16, 2, 5, generator)
check_estimate(
    "double-descent-formula",
    tall / minimum_norm_risk(16, 5, 2, 3),
    close_to=1,
    measures="excess risk divided by the formula",
)
control("double-descent-formula", tall / (3 * 5 / 16), "divided by σ²d/m")
check_estimate(
    "double-descent-formula-wide",
    wide / minimum_norm_risk(5, 16, 2, 5),
    close_to=1,
    measures="excess risk divided by the formula",
)
control("double-descent-formula-wide", wide / (5 * 5 / 10), "divided by the term with σ² alone")

# %%
# More data, a worse fit
# ----------------------
# There are 30 features, with ‖w‖² = 1 and σ² = 0.25. The best penalty is dσ² / (m‖w‖²).

w = np.full(30, 30**-0.5)


def plain(X, y):
    return np.sum((least_squares(X, y) - w) ** 2)


def ridge(X, y):
    # With the mirror image of every point, the intercept comes out as zero, as in the plain fit.
    model = Ridge(30 * 0.25 / len(y)).fit(np.vstack([X, -X]), np.append(y, -y))
    return np.sum((model.coef_ - w) ** 2)


def risks(learner, m, trials=100):
    return np.array([learner(X[:m], y[:m]) for X, y in zip(rows, labels[:trials], strict=False)])


generator = rng(3)
rows = generator.normal(size=(100, 80, 30))
labels = rows @ w + generator.normal(0, 0.5, (100, 80))
half, full = risks(plain, 15), risks(plain, 30)
check_rate(
    "double-descent-more-data-hurts",
    full > half,
    at_least=0.85,
    measures="30 points give a higher risk than the first 15 of them",
)
ridge_half, ridge_full = risks(ridge, 15), risks(ridge, 30)
control("double-descent-more-data-hurts", ridge_full > ridge_half, "with the best ridge penalty")
record("risk-15", np.median(half))
record("risk-30", np.median(full))
record("ridge-15", np.median(ridge_half))
record("ridge-30", np.median(ridge_full))

# %%
# The pictures
# ------------

from mldict.figures import BLUE, GREY, INK, ORANGE, new_figure, save_csv, save_figure

days = orders[0, :21]
fits = {d: curve(design[:, :d], days) for d in (3, 21, 301)}
medians = [np.median(rmse[d]) for d in sizes]
save_csv("double-descent", features=sizes, median_rmse=medians)
save_csv(
    "double-descent_fits",
    day=np.arange(365),
    tmax=tmax,
    is_training=1 * np.isin(np.arange(365), days),
    **{f"fit_{d}": fit for d, fit in fits.items()},
)
figure, grid = new_figure(2, 3, height=4.9, sharey="row", height_ratios=[1, 1.2])
for axes, (d, fit) in zip(grid[0], fits.items(), strict=True):
    axes.plot(fit, color=BLUE, linewidth=1.1)
    axes.plot(days, tmax[days], "o", color=INK, markersize=3)
    axes.set(ylim=(0, 38), title=f"{d} features", xlabel="day of 2015", xticks=[0, 150, 300])
grid[0, 0].set_ylabel("maximum (°C)")
for axes in grid[1]:
    axes.remove()
axes = figure.add_subplot(grid[0, 0].get_gridspec()[1, :])
axes.axvline(21, color=GREY, linestyle=":")
axes.plot(sizes, medians, "o-", color=BLUE, markersize=4)
axes.set(xscale="log", yscale="log", xlabel="features", ylabel="RMSE on other days (°C)")
axes.set_xticks([1, 3, 7, 21, 101, 301], ["1", "3", "7", "21", "101", "301"])
save_figure(figure, "double-descent")

counts, some = np.arange(1, 81), [10, 15, 25, 30, 35, 50, 80]
expected = np.array([minimum_norm_risk(m, 30, 1, 0.25) for m in counts])
expected[np.isinf(expected)] = np.nan
tuned = [risks(ridge, m, 20).mean() for m in some]
save_csv("double-descent_data", points=counts, expected_excess_risk=expected)
save_csv("double-descent_data_ridge", points=some, mean_excess_risk=tuned)
figure, axes = new_figure(height=3)
axes.axvline(30, color=GREY, linestyle=":")
axes.plot(counts, expected, color=BLUE, label="no penalty (formula)")
axes.plot(some, tuned, "s--", color=ORANGE, markersize=4, label="best ridge penalty")
axes.set(xlabel="training points", ylabel="excess risk", ylim=(0, 3))
axes.legend()
save_figure(figure, "double-descent_data")
