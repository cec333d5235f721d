"""The steps by which Numba turns a kernel into LLVM's code, set to write less of it.

Most of a first run goes on writing that code, and on LLVM's throwing most of it away again.
"""

from typing import Any

from numba import types
from numba.core import cgutils, compiler, compiler_machinery, lowering, typed_passes

# Only a function that makes arrays needs these: to fuse their arithmetic, and to free them.
_FOR_NEW_ARRAYS = (typed_passes.NopythonRewrites, typed_passes.IRLegalization)
_SHARING_MEMORY = {"getitem", "static_getitem", "getiter", "iternext", "exhaust_iter"}


class KernelCompiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        steps = compiler_machinery.PassManager("kernel")
        for step, name in compiler.DefaultPassBuilder.define_nopython_pipeline(self.state).passes:
            if step not in _FOR_NEW_ARRAYS:
                steps.add_pass(_Lowering if step is typed_passes.NativeLowering else step, name)
        steps.finalize()
        return [steps]


class _DirectIndexing(lowering.Lower):  # type: ignore[misc]
    """Numba's own copies an array's whole header to the stack for each element that it touches."""

    def lower_getitem(self, kind: Any, step: Any, array: Any, index: Any, signature: Any) -> Any:
        from numba.np.arrayobj import load_item

        if (element := self._element(array, index)) is None:
            return super().lower_getitem(kind, step, array, index, signature)
        value = load_item(self.context, self.builder, self.typeof(array.name), element)
        return self.context.cast(self.builder, value, signature.return_type, kind)

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        from numba.np.arrayobj import store_item

        is_number = isinstance(self.typeof(value.name), types.Number | types.Boolean)
        if not is_number or (element := self._element(array, index)) is None:
            return super().lower_setitem(array, index, value, signature)
        kind = self.typeof(array.name)
        stored = self._cast_var(value, kind.dtype)
        return store_item(self.context, self.builder, kind, stored, element)

    def _element(self, array: Any, index: Any) -> Any:
        """Its address, if the index has an integer for each axis of a contiguous array."""
        from numba.np.arrayobj import fix_integer_index

        context, builder = self.context, self.builder
        kind, index_kind = self.typeof(array.name), self.typeof(index.name)
        several = isinstance(index_kind, types.BaseTuple)
        axes = tuple(index_kind) if several else (index_kind,)
        if (
            context.enable_boundscheck
            or not isinstance(kind, types.Array)
            or (kind.layout, kind.ndim) != ("C", len(axes))
            or not all(isinstance(axis, types.Integer) for axis in axes)
        ):
            return None
        header, given = self.loadvar(array.name), self.loadvar(index.name)
        model = context.data_model_manager[kind]
        shape = cgutils.unpack_tuple(builder, model.get(builder, header, "shape"))
        places = cgutils.unpack_tuple(builder, given) if several else [given]
        fixed = [
            fix_integer_index(context, builder, *axis)
            for axis in zip(axes, places, shape, strict=True)
        ]
        data = model.get(builder, header, "data")
        return cgutils.get_item_pointer2(context, builder, data, shape, None, "C", fixed)


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "pecia_lowering"
    lowering_class = _DirectIndexing

    def run_pass(self, state: Any) -> Any:
        if _only_borrows(state):
            state.targetctx = state.targetctx.subtarget(enable_nrt=False)
        else:
            for step in _FOR_NEW_ARRAYS:
                step().run_pass(state)
        return super().run_pass(state)


def _only_borrows(state: Any) -> bool:
    """Whether all its arrays are the caller's, so that it need not count references to them."""
    made = [state.return_type]
    for step, signature in state.calltypes.items():
        if signature is None:
            continue
        if getattr(step, "op", "setitem") in {"setitem", *_SHARING_MEMORY}:
            # An array as the index, or as the value, may be copied.
            made += signature.args[1:]
        elif step.op != "call" or not _is_tuple_class(state.typemap[step.func.name]):
            made.append(signature.return_type)
    made += (kind for kind in state.typemap.values() if isinstance(kind, types.List | types.Set))
    models = state.targetctx.data_model_manager
    return not any(models[kind].contains_nrt_meminfo() for kind in made)


def _is_tuple_class(kind: Any) -> bool:
    return isinstance(kind, types.NamedTupleClass)
