"""The exact solver as a scikit-learn classifier, for Pipeline, GridSearchCV and the like."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from svmbook.solver.checks import ClassWeight, masked_as_nan
from svmbook.solver.errors import TooManyClassesError
from svmbook.solver.matrices import compressed, is_sparse
from svmbook.solver.threads import one_core
from svmbook.solving import solve


class ExactSVC(ClassifierMixin, BaseEstimator):
    """A two-class linear SVM with the attributes of SVC(kernel="linear"), solved exactly.

    `solution_` holds the whole Solution, with its certificate. C=math.inf is the hard margin.
    """

    def __init__(self, C: float = 1.0, class_weight: ClassWeight = None) -> None:
        self.C = C
        self.class_weight = class_weight

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        points, labels = self._read(X, y=masked_as_nan(y))
        check_classification_targets(labels)
        try:
            with one_core():
                s = solve(
                    points,
                    labels,
                    self.C,
                    class_weight=self.class_weight,
                    sample_weight=sample_weight,
                )
        except TooManyClassesError as error:
            raise ValueError(
                f"Only binary classification is supported. {error} Use "
                "OneVsRestClassifier(ExactSVC())."
            ) from None
        signs = np.where(labels == s.classes[1], 1, -1)
        by_class = [s.support[signs[s.support] == sign] for sign in (-1, 1)]  # SVC's order
        self.solution_ = s
        self.classes_ = s.classes.copy()
        self.coef_, self.intercept_ = np.array([s.w]), np.array([s.w0])
        self.support_ = np.concatenate(by_class)
        self.n_support_ = np.array([len(members) for members in by_class])
        self.support_vectors_ = (compressed(points) if is_sparse(points) else points)[self.support_]
        self.dual_coef_ = np.array([(signs * s.alpha)[self.support_]])
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return self.solution_.decision_function(self._read(X, reset=False))

    def predict(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return self.solution_.predict(self._read(X, reset=False))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.sparse = True
        return tags

    def _read(self, X: ArrayLike, **options: Any) -> Any:
        """scikit-learn checks the shape and the names. `solve` names any bad value."""
        try:
            return validate_data(
                self,
                masked_as_nan(X),
                accept_sparse=True,
                dtype=None if is_sparse(X) else np.float64,
                ensure_all_finite=False,
                **options,
            )
        except OverflowError:
            raise ValueError("X has a number that is too large for floating point.") from None
