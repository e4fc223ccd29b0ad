"""Set out a fit as a table, in plain text and in HTML."""

import math
from typing import TYPE_CHECKING

import numpy as np

from linreg._model.times import slope_unit

if TYPE_CHECKING:
    from linreg._model.fit import Fit


def terms(fit: "Fit") -> list[tuple[str, float, float, float, float, float, float]]:
    """Give the name, coefficient, standard error, t, p and 95% interval of each."""
    found = []
    rows = np.column_stack([fit.coef, fit.stderr, *fit.conf_int().T])
    for j, (name, row) in enumerate(zip(fit.names, rows, strict=True)):
        if unit := slope_unit(fit, j - fit.intercept):
            name, row = f"{name} (per {unit[0]})", row * unit[1]
        found.append((name, row[0], row[1], fit.t[j], fit.p[j], row[2], row[3]))
    return found


def notes(fit: "Fit") -> list[str]:
    """Say why anything is undefined, or means something unusual."""
    applies = {
        "With no constant in the model, R-squared and F are taken about zero, and "
        "cannot be compared with those of a model that has one.": not fit.centred,
        f"The columns are dependent (rank {fit.rank} of {len(fit.coef)}), so a "
        "coefficient with no standard error may be one of many that give this "
        "same fit.": fit.rank < len(fit.coef),
        "No degrees of freedom are left to estimate the error: any values at all "
        "would have been fitted exactly.": not fit.df_residual,
        "The response does not vary, so R-squared is undefined.": math.isnan(fit.r2),
        "The fit is perfect, so t and F are undefined.": fit.sigma == 0,
    }
    return [note for note in applies if applies[note]]


class Summary(str):
    """The text of a fit's table, which a notebook shows as HTML."""

    html: str

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return self.html


def summarise(fit: "Fit") -> Summary:
    """Return the coefficients, then the measures of fit, then any notes."""
    count, df_model = fit.rank + fit.df_residual, fit.rank - fit.centred
    kind = "Weighted regression" if fit.weights is not None else "Regression"
    title = f"{kind} of {_printable(fit.response or 'y')} ({count:,} rows)"
    rows = [["term", "coef", "stderr", "t", "p", "95% from", "to"]]
    for name, coef, stderr, t, p, low, high in terms(fit):
        test = _short(stderr), _short(t), _p_value(p)
        rows += [[_printable(name), f"{coef:.6g}", *test, f"{low:.6g}", f"{high:.6g}"]]
    degrees = "degree" if fit.df_residual == 1 else "degrees"
    df = f"{fit.df_residual:,} {degrees} of freedom"
    lines = [
        f"R-squared {_share(fit.r2)}, adjusted {_share(fit.adj_r2)}",
        f"Residual standard error {fit.sigma:.6g} on {df}",
        f"F {fit.f:.6g} on {df_model} and {df}, p {_p_value(fit.f_p)}",
        *notes(fit),
    ]
    # Text cannot wrap, so the intervals go underneath, where a phone has room for them.
    tables = _aligned([r[:5] for r in rows]), _aligned([r[:1] + r[5:] for r in rows])
    summary = Summary("\n\n".join([title, *tables, "\n".join(lines)]))
    summary.html = _html(title, rows, lines)
    return summary


def _share(value: float) -> str:
    """Use enough places that only a perfect fit shows as 1."""
    places = 2 - math.floor(math.log10(1 - value)) if 0.999 < value < 1 else 4
    return f"{value:.{places}f}"


def _short(value: float) -> str:
    """Give four figures, but write 10419 in full as the coefficients are."""
    return f"{value:.0f}" if 1000 <= abs(value) < 1e6 else f"{value:.4g}"


def _p_value(p: float) -> str:
    return "<1e-300" if p < 1e-300 else f"{p:.3g}"


def _printable(name: str) -> str:
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in name)


def _aligned(rows: list[list[str]]) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "   ".join([name.ljust(first), *map(str.rjust, cells, widths)])
        for name, *cells in rows
    )


def _html(title: str, rows: list[list[str]], lines: list[str]) -> str:
    from html import escape  # here, to keep `import linreg` quick

    left, right = 'style="text-align:left"', 'style="text-align:right;padding-left:1em"'
    head = "".join(
        f'<th scope="col" {right if j else left}>{cell}</th>'
        for j, cell in enumerate(rows[0])
    )
    body = "".join(
        f'<tr><th scope="row" {left}>{escape(name)}</th>'
        + "".join(f"<td {right}>{escape(cell)}</td>" for cell in cells)
        + "</tr>"
        for name, *cells in rows[1:]
    )
    # The classes stop a notebook from reading a name such as $x$ as maths.
    return (
        '<div class="linreg-summary tex2jax_ignore mathjax_ignore">'
        f"<table><caption>{escape(title)}</caption><thead><tr>{head}</tr></thead>"
        f"<tbody>{body}</tbody></table><p>{'<br>'.join(map(escape, lines))}</p></div>"
    )
