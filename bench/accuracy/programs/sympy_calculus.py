"""Integrate, solve and simplify with sympy, imports included: one large knot of recursion."""

import sympy as sp

x, y = sp.symbols("x y")
sp.integrate(x**2 * sp.exp(x) * sp.cos(x), x)
sp.simplify((sp.sin(x) ** 4 - sp.cos(x) ** 4) / (sp.sin(x) ** 2 - sp.cos(x) ** 2 + y))
sp.solve([x**2 + y**2 - 5, x * y - 2], [x, y])
sp.series(sp.tan(x) / (1 + x), x, 0, 6)
sp.factor(sp.expand((x + y + 1) ** 6))
sp.Matrix(3, 3, lambda i, j: x**i + j * y).det()
