"""A module for each kind of study, named after its result's class: `sweep.py` for a `Sweep`.

Each has `headline(result) -> Headline` and `blocks(result) -> Iterable[Block]`. It is found by its
name, so a new kind of study needs its own module here and no change anywhere else.
"""
