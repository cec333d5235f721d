"""Spare Numba the work that it does twice, or for nothing, when it compiles a kernel.

This replaces some of its parts while a kernel compiles, so the user's own code sees no change.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from llvmlite import binding, ir
from numba.core import codegen, postproc, targetconfig, types

# What compiles to the same code whether or not its caller counts references.
never_counting: set[object] = {abs, int, max, min}

_Function: Any = types.Function
_resolve_call = _Function.get_call_type
_trace_lifetimes: Any = postproc.PostProcessor.run
_resolved: dict[object, tuple[Any, object]] = {}


@contextmanager
def compiling_quickly() -> Iterator[None]:
    """Only under Numba's lock, which keeps all other compiling out."""
    replacements: tuple[tuple[object, str, object], ...] = (
        (codegen.JITCPUCodegen, "_library_class", _Library),
        (_Function, "get_call_type", _resolve_once),
        (postproc.PostProcessor, "run", _trace_lifetimes_if_needed),
        # These time each call to LLVM, for a profile that nobody reads.
        (binding.ffi.lib._lock, "_cblist", []),
    )
    with ExitStack() as restoring:
        for owner, name, replacement in replacements:
            restoring.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, replacement)
        yield


def _trace_lifetimes_if_needed(processor: Any, emit_dels: bool = False, **options: bool) -> None:
    """Numba works out where each variable is alive after most passes, and uses only the last."""
    function = processor.func_ir
    if emit_dels or function.is_generator:
        _trace_lifetimes(processor, emit_dels, **options)
    else:
        function.variable_lifetime = postproc.VariableLifetime(function.blocks)
        function.generator_info = None


def _resolve_once(function: Any, context: object, arguments: Any, keywords: Any) -> Any:
    """Numba tries dozens of meanings for each `+` or `[]`, at every use and in several passes.

    It also compiles a callee anew for each caller that has other options.
    """
    stack = targetconfig.ConfigStack()
    if keywords or not stack:
        return _resolve_call(function, context, arguments, keywords)
    counting = stack.top().nrt and function.typing_key not in never_counting
    key = function, tuple(arguments), counting
    if key not in _resolved:
        options = stack.top().copy()
        options.nrt, options.release_gil, options.no_cpython_wrapper = counting, False, True
        with stack.enter(options):
            signature = _resolve_call(function, context, arguments, keywords)
        _resolved[key] = signature, function.get_impl_key(signature)
    signature, function._impl_keys[signature.args] = _resolved[key]
    return signature


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    """The code of one function. Each caller takes a copy, and optimises that as part of itself.

    So only a function that Python calls need be optimised and turned into machine code.
    """

    _final_module: Any
    _only_linked = False

    def add_ir_module(self, module: Any) -> None:
        """Numba adds the function, and then its wrappers for Python and for C."""
        if module.name == "cfunc_wrapper":
            return
        self._only_linked = module.name != "wrapper"
        if module.name == "wrapper":
            # It only unpacks the arguments, once a call, and is often longer than the kernel.
            for function in module.functions:
                if function.blocks:
                    function.attributes.add("noinline")
                    function.attributes.add("optnone")
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        """Only tidy them. Numba's own optimises each fully, which the module's passes repeat."""
        passes = binding.create_new_function_pass_manager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        for function in module.functions:
            if not function.is_declaration:
                passes.run(function, self._codegen._pass_builder())

    def _optimize_final_module(self) -> None:
        if not self._only_linked:
            super()._optimize_final_module()

    def _finalize_final_module(self) -> None:
        if self._only_linked:
            self._finalize_dynamic_globals()
            self._finalized = True
            # As Numba would have it for linking, but in a copy.
            for function in self._final_module.functions:
                if not function.is_declaration and function.linkage == binding.Linkage.external:
                    function.linkage = "linkonce_odr"
            self._get_module_for_linking()
            self._final_module = self._environments()
        super()._finalize_final_module()

    def _environments(self) -> Any:
        """A module without code, but with the variables in which Numba notes each function."""
        module = self._codegen._create_empty_module(self.name)
        for variable in self._final_module.global_variables:
            if variable.linkage == binding.Linkage.common:
                copy = ir.GlobalVariable(module, ir.IntType(8).as_pointer(), variable.name)
                copy.linkage, copy.initializer = "common", copy.value_type(None)
        return binding.parse_assembly(str(module))
