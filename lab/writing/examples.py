"""The skeleton, two right answers, and typical bugs."""

SKELETON = """\
y_hat = theta[0] + ___
errors = ___
grad0 = np.mean(___)
grad1 = ___
theta[0] = theta[0] - ___
theta[1] = ___"""

SOLUTION = """\
y_hat = theta[0] + theta[1] * x
errors = y_hat - y
grad0 = np.mean(errors)
grad1 = np.mean(errors * x)
theta[0] = theta[0] - rate * grad0
theta[1] = theta[1] - rate * grad1"""

MATRIX = """\
errors = X @ theta - y
gradient = X.T @ errors / n
theta = theta - rate * gradient"""

BUGS = {
    "sign": SOLUTION.replace("y_hat - y", "y - y_hat"),
    "no_division": SOLUTION.replace("np.mean", "np.sum"),
    "mean_x": SOLUTION.replace("errors * x)", "errors) * np.mean(x)"),
    "in_turn": """\
errors = theta[0] + theta[1] * x - y
theta[0] -= rate * np.mean(errors)
errors = theta[0] + theta[1] * x - y
theta[1] -= rate * np.mean(errors * x)""",
    "table": """\
y_hat = X @ theta.reshape(-1, 1)
errors = y_hat - y
theta[0] -= rate * np.mean(errors)
theta[1] -= rate * np.mean(errors * x)""",
}
