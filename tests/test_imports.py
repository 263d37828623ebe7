"""No module needs itself in order to be imported."""

from graphlib import TopologicalSorter

import grimp


def test_there_is_no_import_cycle_at_run_time():
    packages = "tidewar", "tidewar_aquazone", "tidewar_h2o"
    graph = grimp.build_graph(*packages, exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "tidewar.base.errors" in imports["tidewar.cli.main"]
    TopologicalSorter(imports).prepare()  # Its CycleError lists the modules.
