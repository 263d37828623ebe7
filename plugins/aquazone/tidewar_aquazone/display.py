"""Shapes for the table, and the record sheet."""

import tidewar as tw
from tidewar.parts import crew_sheet, systems_sheet
from tidewar_aquazone.components import Hull, Systems, Tubes, tube_name

# fmt: off
DSV = tw.Shape.mirrored(
    (0, 0.5), (0.07, 0.485), (0.12, 0.44), (0.14, 0.36), (0.14, 0), (0.19, 0), (0.24, -0.04),
    (0.24, -0.34), (0.14, -0.34), (0.11, -0.42), (0.03, -0.44), (0.03, -0.47), (0.13, -0.47),
    (0.13, -0.5), (0, -0.5),
    details=(
        ((0, 0.3), (0.06, 0.26), (0.06, 0.04), (-0.06, 0.04), (-0.06, 0.26), (0, 0.3)),
        ((0.14, 0), (0.14, -0.34)),
        ((-0.14, 0), (-0.14, -0.34)),
    ),
)
FISH = tw.Shape.mirrored(
    (0, 0.5), (0.1, 0.4), (0.17, 0.22), (0.34, 0.02), (0.17, 0.07), (0.12, -0.14), (0.04, -0.3),
    (0.22, -0.5), (0, -0.41),
    details=(((0, 0.18), (0, -0.14)), ((-0.11, 0.28), (0, 0.24), (0.11, 0.28))),
)
STINGRAY = tw.Shape.mirrored(
    (0, 0.5), (0.14, 0.42), (0.34, 0.27), (0.56, 0.12), (0.3, 0.02), (0.1, -0.12), (0.025, -0.16),
    (0, -0.6),
    details=(((0, 0.36), (0, -0.1)),),
)
GUIDED = tw.Shape.mirrored((0, 0.5), (0.1, 0.3), (0.1, -0.25), (0.26, -0.5), (0, -0.42))
HEAT = tw.Shape.mirrored((0, 0.5), (0.24, 0.1), (0.07, 0.14), (0.07, -0.36), (0.16, -0.5))
WARHEAD = tw.Shape.mirrored(
    (0, 0.42), (0.11, 0.3), (0.13, -0.15), (0.24, -0.38), (0, -0.3),
    details=(((-0.12, 0.12), (0.12, 0.12)),),
)
# fmt: on


def sheet(unit: tw.Unit) -> list[tw.SheetPart]:
    """Hull boxes in rows, systems, tubes and crew, as far as the unit has them."""
    hull, systems, tubes = unit[Hull], unit[Systems], unit.get(Tubes) or Tubes({}, 0)
    parts: list[tw.SheetPart] = [tw.Boxes("Hull", hull.rows, hull.crossed)]
    parts += systems_sheet(unit, apart={*map(tube_name, tubes.loaded)})
    if tubes.loaded:
        rounds = tuple(
            (f"{number}: {warhead or 'empty'}", tube_name(number) in systems.working)
            for number, warhead in tubes.loaded.items()
        )
        parts += [tw.Checklist("Tubes", rounds), tw.Note("In the rack", str(tubes.rack))]
    return parts + crew_sheet(unit)
