"""How an object shows itself in a notebook, without loading any drawing code until then."""


class Shown:
    """Drawn in a notebook by whatever is registered for its class with `display.picture`."""

    def _repr_html_(self) -> str:
        from bigfoot.display import standalone

        return standalone(self)
