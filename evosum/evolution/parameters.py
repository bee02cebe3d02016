"""Checking a setting against the annotation of the parameter that it fills."""

import math
import numbers
from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from evosum.errors import ConfigError


class Between(NamedTuple):
    """The range of a number, ends included: `Annotated[float, Between(1, 2)]`."""

    low: float
    high: float = math.inf


Probability = Annotated[float, Between(0, 1)]
NonNegative = Annotated[float, Between(0)]
Count = Annotated[int, Between(1, 2**62)]


def checked(key: str, value: Any, annotation: Any) -> Any:
    """`value` as the annotated type, so that kernels compile once. Unknown annotations accept anything."""
    try:
        return _convert(value, annotation)
    except ValueError as expected:
        raise ConfigError(f"{key} must be {expected}, not {value!r}") from None


def _convert(value: Any, annotation: Any, span: Between | None = None) -> Any:
    """Raises ValueError with a description of what would do."""
    if type(value) is annotation is not float and span is None:
        return value
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _convert(value, arguments[0], next((a for a in arguments if isinstance(a, Between)), None))
    if origin in (Union, UnionType):
        expected = []
        for alternative in arguments:
            try:
                return _convert(value, alternative)
            except ValueError as error:
                expected.append(str(error))
        raise ValueError(" or ".join(expected))
    if origin is Literal and value not in arguments:
        raise ValueError(f"one of {', '.join(map(str, arguments))}")
    if origin in (list, Sequence) and arguments:
        try:
            return [_convert(each, arguments[0]) for each in (value if isinstance(value, list | tuple) else [value])]
        except ValueError as error:
            raise ValueError(f"a list whose items are each {error}") from None
    if origin in (dict, Mapping) and arguments:
        try:
            return {name: _convert(each, arguments[1]) for name, each in dict(value).items()}
        except (ValueError, TypeError) as error:
            raise ValueError(f"a mapping whose values are each {error}") from None
    if annotation in (int, float):
        return _number(value, annotation, span)
    if annotation in (bool, str, NoneType) and not isinstance(value, annotation):
        raise ValueError({bool: "true or false", str: "text", NoneType: "null"}[annotation])
    return value


def _number(value: Any, kind: type, span: Between | None) -> Any:
    low, high = span or Between(-math.inf)
    real = isinstance(value, numbers.Real) and not isinstance(value, bool) and math.isfinite(value)
    if real and low <= value <= high and (kind is float or value == int(value)):
        return kind(value)
    limits = f" from {low} to {high}" if high < 2**62 else f" of at least {low}" if span else ""
    raise ValueError(("a whole number" if kind is int else "a number") + limits)
