"""The Python of the "Your data" page. It runs in the reader's browser, on Pyodide.

Every number, sentence, picture and script that the page shows is made here.
"""

import json
from pathlib import Path
from typing import Any, Literal

import linreg
from linreg import frames
from linreg._model.fit import report
from your_data import columns, dragging, pictures, scripts, sentences, tables
from your_data.analysis import Choices, analyse

Answer = dict[str, Any]


class Session:
    """One reader's table, and the answers to the page's questions about it."""

    table: linreg.Table
    source: scripts.Source

    def answer(self, question: str, details: str) -> str:
        """Call one of the methods below, with JSON in and out."""
        try:
            answer = getattr(self, question)(**json.loads(details))
        except linreg.AmbiguousNumberError as error:
            answer = {"problem": str(error), "isAmbiguous": True}
        except MemoryError:
            answer = {"problem": "The browser ran out of memory. Use fewer columns."}
        except ValueError as error:
            answer = {"problem": str(error)}
        return json.dumps(answer, allow_nan=False)

    def read(
        self,
        path: str,
        file: str | None = None,
        decimal: Literal[".", ","] | None = None,
        credit: str = "",
    ) -> Answer:
        """Describe a new table. If it cannot be read, the last one stays.

        `file` is what the reader calls it, unless it was pasted or is a sample.
        """
        try:
            table = linreg.read_table(path, decimal=decimal)
        finally:
            Path(path).unlink()
        self.table, self.source = table, scripts.Source(file, decimal, credit)
        response, predictors = columns.first_choice(table)
        return {
            "size": sentences.size(table),
            "notes": [*filter(None, [credit]), *table.notes],
            "firstRows": tables.first_rows(table),
            "columns": columns.describe(table),
            "response": response,
            "predictors": predictors,
        }

    def fit(self, **choices: Any) -> Answer:
        """Give all that the page shows of one regression."""
        analysis = analyse(self.table, Choices(**choices))
        data, summary = analysis.data, report(analysis.fit)
        return {
            "bases": [
                {"name": name, "levels": data.levels[name], "base": level}
                for name, level in data.base.items()
            ],
            "terms": list(data.X),
            "focus": analysis.focus,
            "rowsUsed": sentences.rows_used(analysis),
            "linesLeftOut": sentences.lines_left_out(analysis),
            "sentences": sentences.reading(analysis),
            "cautions": summary.notes(),
            "figure": frames.export(pictures.scenes(analysis)),
            "alt": pictures.alternative(analysis),
            "dragging": dragging.controls(analysis),
            "coefficients": tables.coefficients(summary),
            "squares": tables.squares(analysis.fit),
            "measures": tables.measures(summary),
        }

    def script(self, **choices: Any) -> Answer:
        """Give the script that repeats a regression."""
        analysis = analyse(self.table, Choices(**choices))
        return {"script": scripts.write(analysis, self.source)}
