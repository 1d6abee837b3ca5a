"""The reader's tables as .xlsx, with what the model makes of each row."""

import numpy as np
from numpy.typing import NDArray

from svmbook.study.training import Study
from svmbook.table import Table, export


def trained_table(study: Study, C: float) -> bytes:
    """With g and the prediction, and with α, ξ and the role of each training row."""
    model, data = study.fit(C), study.data
    s, g = model[-1].solution_, model.decision_function(data.X)
    alpha, xi = np.full((2, len(g)), "", dtype=object)
    role = np.full(len(g), "held out", dtype=object)
    alpha[study.train], xi[study.train], role[study.train] = s.alpha, s.xi, s.roles
    own = export.typed_columns(data.table)
    predicted = _class_cells(study, own[data.label])[study.classify(data.X, C)]
    added = {"g(x)": g, "predicted": predicted, "α": alpha, "ξ": xi, "role": role}
    return export.write(data.table, own, data.rows, _unlike_columns(added, data.table))


def predicted_table(study: Study, table: Table, found: NDArray) -> bytes:
    """A new table, with the class that was found for each row."""
    labels = export.typed_columns(study.data.table)[study.data.label]
    added = {"predicted": _class_cells(study, labels)[found]}
    return export.to_xlsx(table, _unlike_columns(added, table))


def _class_cells(study: Study, labels: NDArray) -> NDArray:
    """Each class as the label's typed column holds it, so that a spreadsheet finds them equal."""
    column = study.data.table.contents[study.data.label]
    names, codes = column.classes
    held = {}
    for k, name in enumerate(names):
        first = np.argmax(codes == k)
        is_word = isinstance(labels[first], str) and np.isnan(column.values[first])
        held[name] = name if is_word else labels[first]  # a word's name is its commonest spelling
    return np.array([held.get(name, name) for name in study.classes], dtype=object)


def _unlike_columns(added: dict[str, NDArray], table: Table) -> dict[str, NDArray]:
    prefix = ""
    while any(prefix + name in table.contents for name in added):
        prefix += "SVM "
    return {prefix + name: values for name, values in added.items()}
