"""Small inputs on which regression tools go wrong, with their exact answers."""

from math import nan

import numpy as np
import pytest

import linreg

CASES = {
    "r2_no_intercept": {
        "X": [[1], [2], [3], [4], [5]],
        "y": [10, 9, 11, 10, 12],
        "intercept": False,
        "coef": [2.9272727272727272],
        "stderr": [0.5827407458377216],
        "r2": 0.8631701631701632,
    },
    "r2_implicit_intercept": {
        "X": [[1, 0], [1, 0], [1, 0], [0, 1], [0, 1], [0, 1]],
        "y": [20, 22, 21, 22, 21, 23],
        "intercept": False,
        "coef": [21.0, 22.0],
        "stderr": [0.5773502691896257, 0.5773502691896257],
        "r2": 0.2727272727272727,
    },
    "constant_y": {
        "X": [[1], [2], [3], [4], [5], [6]],
        "y": [0.1, 0.1, 0.1, 0.1, 0.1, 0.1],
        "intercept": True,
        "coef": [0.1, 0.0],
        "stderr": [0.0, 0.0],
        "r2": nan,
    },
    "timestamp_seconds": {
        "X": [
            [1700000000],
            [1700000010],
            [1700000020],
            [1700000030],
            [1700000040],
            [1700000050],
        ],
        "y": [3, 5, 4, 8, 9, 13],
        "intercept": True,
        "coef": [-320571426.28571427, 0.18857142857142858],
        "stderr": [56643533.52577605, 0.03331972511340172],
        "r2": 0.8889795918367347,
    },
    "mixed_scales": {
        "X": [
            [1200000, 0.031],
            [3400000, 0.012],
            [2100000, 0.047],
            [5600000, 0.025],
            [4300000, 0.058],
            [6900000, 0.019],
        ],
        "y": [6, 4, 9, 8, 13, 9],
        "intercept": True,
        "coef": [-0.7879258893438585, 8.77519032879831e-07, 172.42634408014126],
        "stderr": [0.6686826051587418, 1.0169915913320179e-07, 12.463289150003689],
        "r2": 0.986184641945803,
    },
    "cubic_in_year": {
        "X": [
            [2015, 4060225, 8181353375],
            [2016, 4064256, 8193540096],
            [2017, 4068289, 8205738913],
            [2018, 4072324, 8217949832],
            [2019, 4076361, 8230172859],
            [2020, 4080400, 8242408000],
            [2021, 4084441, 8254655261],
            [2022, 4088484, 8266914648],
        ],
        "y": [4, 7, 8, 7, 6, 7, 10, 16],
        "intercept": True,
        "coef": [
            -1639517106.3809524,
            2437301.9909812408,
            -1207.7619047619048,
            0.1994949494949495,
        ],
        "stderr": [
            102043327.05965547,
            151662.30900387032,
            75.13619115269171,
            0.012407924618989784,
        ],
        "r2": 0.9959746809815586,
    },
    "perfect_fit": {
        "X": [[1, 4], [2, 1], [3, 7], [4, 2], [5, 9], [6, 5]],
        "y": [5, 7, 9, 11, 13, 15],
        "intercept": True,
        "coef": [3.0, 2.0, 0.0],
        "stderr": [0.0, 0.0, 0.0],
        "r2": 1.0,
    },
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_exact_answer(case):
    fit = linreg.fit(case["X"], case["y"], intercept=case["intercept"])
    np.testing.assert_allclose(fit.coef, case["coef"], rtol=1e-14)
    np.testing.assert_allclose(fit.stderr, case["stderr"], rtol=1e-13)
    np.testing.assert_allclose(fit.r2, case["r2"], rtol=1e-13)
    np.testing.assert_allclose(fit.predict(case["X"]), fit.fitted, rtol=1e-13)
    assert fit.rank == len(case["coef"])
    assert fit.df_residual == len(case["y"]) - fit.rank
