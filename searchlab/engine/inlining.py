"""Inlines generators, so that a `for` over one costs what a plain loop does.

Numba's `forceinline` covers only the function that makes a generator, not the one that resumes it.
"""

from typing import Any

from numba.core import cgutils, compiler, lowering, typed_passes, types
from numba.core.compiler_machinery import register_pass


class _Lower(lowering.Lower):  # type: ignore[misc]
    def setup_function(self, fndesc: Any) -> None:
        super().setup_function(fndesc)
        if self.flags.forceinline:
            self.function.attributes.add("alwaysinline")
        self._homes: dict[Any, Any] = {}

    def storevar(self, value: Any, name: str, argidx: int | None = None) -> None:
        """Numba moves a generator each time that one which loops over it resumes, and then its
        state cannot stay in registers. So each kind gets one home: ours never run two of a kind.
        """
        kind, is_ours = self.typeof(name), not self.flags.boundscheck
        if isinstance(kind, types.Generator) and self.generator_info and is_ours:
            if kind not in self._homes:
                self._homes[kind] = cgutils.alloca_once(self.builder, value.type.pointee)
            self.builder.store(self.builder.load(value), self._homes[kind])
            value = self._homes[kind]
        super().storevar(value, name, argidx)


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name, lowering_class = "searchlab_lowering", _Lower


class InliningPipeline(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        manager = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        ours = {typed_passes.NativeLowering: _Lowering}
        manager.passes = [(ours.get(step, step), name) for step, name in manager.passes]
        manager.finalize()
        return [manager]
