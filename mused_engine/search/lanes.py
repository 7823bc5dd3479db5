"""A row of bytes as one value in numba code, which LLVM maps onto whatever vector registers the processor has.

Numba widens every integer to 64 bits, has no arithmetic that saturates, and keeps arrays in memory between loops.
Arrays here are contiguous bytes, and nothing checks that they are long enough. Numba does not notice an edit to
this file: delete `__pycache__` after one.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

LANES = 128

_INDEX = ir.IntType(32)
_BYTES, _PAIRS = ir.VectorType(ir.IntType(8), LANES), ir.VectorType(ir.IntType(16), LANES // 2)


class _LanesType(types.Type):
    pass


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _BYTES)  # type: ignore[no-untyped-call]


_LANES = _LanesType("Lanes")


def _operation(result: Any, *parameters: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make a function that emits LLVM code callable from numba. An array arrives as the address of its first byte."""

    def define(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            arguments = [
                context.make_array(kind)(context, builder, value).data if isinstance(kind, types.Array) else value
                for kind, value in zip(parameters, values, strict=True)
            ]
            return emit(builder, *arguments)

        typed = result(*parameters), generate
        # Numba reads the number of arguments from the definition.
        definitions = (lambda _, a: typed, lambda _, a, b: typed, lambda _, a, b, c: typed, lambda _, a, b, c, d: typed)
        return intrinsic(definitions[len(parameters) - 1])

    return define


_ARRAY = types.Array(types.uint8, 1, "C", readonly=True)
_pairwise = _operation(_LANES, _LANES, _LANES)


def _call(builder: Any, name: str, *values: Any) -> Any:
    signature = ir.FunctionType(_BYTES, [value.type for value in values])
    return builder.call(builder.module.declare_intrinsic(f"llvm.{name}.v{LANES}i8", fnty=signature), values)


def _repeated(builder: Any, value: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(None), value, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, vector.count)(None))


@_operation(_LANES, _ARRAY, types.intp)
def load(builder: Any, array: Any, start: Any) -> Any:
    return builder.load(builder.bitcast(builder.gep(array, [start]), _BYTES.as_pointer()), align=1)


@_operation(types.void, _ARRAY, types.intp, _LANES)
def store(builder: Any, array: Any, start: Any, lanes: Any) -> None:
    builder.store(lanes, builder.bitcast(builder.gep(array, [start]), _BYTES.as_pointer()), align=1)


@_operation(_LANES, types.uint8)
def every(builder: Any, byte: Any) -> Any:
    return _repeated(builder, byte, _BYTES)


@_operation(_LANES, _ARRAY, types.intp, _LANES)
def pushed(builder: Any, array: Any, place: Any, lanes: Any) -> Any:
    """Each byte moved up a lane. `array[place]` fills the first lane, and receives what falls out of the last."""
    carry = builder.gep(array, [place])
    first = builder.insert_element(_BYTES(None), builder.load(carry), _INDEX(0))
    builder.store(builder.extract_element(lanes, _INDEX(LANES - 1)), carry)
    return builder.shuffle_vector(lanes, first, ir.VectorType(_INDEX, LANES)([LANES, *range(LANES - 1)]))


@_operation(_LANES, _LANES, types.uint8)
def times(builder: Any, lanes: Any, factor: Any) -> Any:
    """No product may pass 255: processors multiply bytes only two at a time, and one would spill into the other."""
    factors = _repeated(builder, builder.zext(factor, _PAIRS.element), _PAIRS)
    return builder.bitcast(builder.mul(builder.bitcast(lanes, _PAIRS), factors), _BYTES)


@_operation(_LANES, _LANES, _LANES, _LANES, _LANES)
def if_larger(builder: Any, these: Any, those: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.icmp_unsigned(">", these, those), then, otherwise)


# On bytes from 0 to 255. Sums and differences stop at those ends.
plus = _pairwise(lambda builder, a, b: _call(builder, "uadd.sat", a, b))
minus = _pairwise(lambda builder, a, b: _call(builder, "usub.sat", a, b))
larger = _pairwise(lambda builder, a, b: _call(builder, "umax", a, b))
smaller = _pairwise(lambda builder, a, b: _call(builder, "umin", a, b))
shifted_down = _pairwise(lambda builder, a, bits: builder.lshr(a, bits))

# On bytes round a circle, where 255 is also -1.
turned = _pairwise(lambda builder, a, b: builder.add(a, b))
shifted_up = _pairwise(lambda builder, a, bits: builder.shl(a, bits))
difference = _pairwise(lambda builder, a, b: builder.sub(a, b))
size = _operation(_LANES, _LANES)(lambda builder, a: _call(builder, "abs", a, ir.IntType(1)(0)))


@_pairwise
def halved_within(builder: Any, lanes: Any, limit: Any) -> Any:
    """Half of each signed byte, once it is clipped to the limit on both sides."""
    clipped = _call(builder, "smax", _call(builder, "smin", lanes, limit), builder.sub(_BYTES(None), limit))
    return builder.ashr(clipped, _BYTES([1] * LANES))
