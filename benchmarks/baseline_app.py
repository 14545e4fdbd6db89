"""What Slopewalk is timed against: the usual Streamlit animation of this very fit.

A row-wise loop, a loss grid and Plotly frames, all redone on each move of the slider.
"""

from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots

STEPS, EVERY = 1500, 15

x, y = np.loadtxt(Path(__file__).parents[1] / "lab/data/boston.csv", delimiter=",", skiprows=1).T[
    -2:
]
X = np.column_stack([np.ones(len(x)), x])
rate = st.slider("rate", 0.001, 0.009, 0.009, 0.0001, format="%.4f")

thetas, losses = [np.zeros(2)], []
for _ in range(STEPS):
    residuals = X @ thetas[-1] - y
    losses.append(residuals @ residuals / (2 * len(y)))
    thetas.append(thetas[-1] - rate * X.T @ residuals / len(y))
a, b = np.transpose(thetas)

across, up = np.linspace(-5, 50, 60), np.linspace(-3, 3, 60)
grid = [[np.mean((i + s * x - y) ** 2) / 2 for i in across] for s in up]
span = np.array([x.min(), x.max()])


def moving(k):
    line = go.Scatter(x=span, y=a[k] + b[k] * span, mode="lines")
    head = go.Scatter(x=[k], y=[losses[k]], mode="markers")
    return [line, head, go.Scatter(x=a[: k + 1 : EVERY], y=b[: k + 1 : EVERY], mode="lines")]


still = [
    go.Scatter(x=x, y=y, mode="markers"),
    go.Scatter(y=losses),
    go.Contour(x=across, y=up, z=grid),
]
figure = make_subplots(cols=3)
for traces in (moving(0), still):
    figure.add_traces(traces, rows=1, cols=[1, 2, 3])
figure.frames = [go.Frame(data=moving(k), traces=[0, 1, 2]) for k in range(0, STEPS, EVERY)]
button = {"label": "Play", "method": "animate", "args": [None, {"frame": {"duration": 16}}]}
figure.update_layout(showlegend=False, updatemenus=[{"type": "buttons", "buttons": [button]}])
st.plotly_chart(figure)
