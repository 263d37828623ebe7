"""The class of unit that the parts' own systems command."""

from typing import ClassVar

from tidewar.parts.hull import Hulled


class Built(Hulled):
    """The base of `Craft`, which the parts' decisions name as `asked_of`."""

    made_of_parts: ClassVar[bool] = True
