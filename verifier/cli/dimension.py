"""`verify DIMENSION SOURCE` and `verify pseudo-cube SOURCE`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from verifier import api, registry
from verifier.classes.base import ConceptClass
from verifier.cli import options, running
from verifier.cli.sources import Source, source_group
from verifier.errors import InputError
from verifier.proving.claim import KINDS
from verifier.report.result import Result

CLAIMS = [
    click.Option([f"--{kind}"], type=int, metavar="D", help=f"Claim: {kind.replace('-', ' ')} D.")
    for kind in KINDS
]
FILES = [
    click.Option(
        ["-o", "--output"],
        type=click.Path(),
        metavar="CERT",
        help="The certificate's file, or a folder for it [default: a name derived from the claim].",
    ),
    click.Option(
        ["--certificate"],
        type=click.Path(dir_okay=False),
        metavar="CERT",
        help="Check CERT in place of a search. It is rejected if it is about another class.",
    ),
    click.Option(
        ["--plot"],
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Draw the witness to FILE.svg, FILE.png or FILE.pdf.",
    ),
]


def dimension_group(name: str) -> click.Group:
    kind = registry.DIMENSIONS[name]
    leading = [options.option_for(parameter) for parameter in kind.parameters]
    example = f"{name} warmuth"
    example += "".join(f" {p.flag} 2" for p in kind.parameters if p.required)
    everything = [*CLAIMS, *FILES, *running.RUN]
    return source_group(
        name, f"{kind.__doc__}", example, everything, partial(_decide, name), leading
    )


def _decide(name: str, source: Source, output: str | None, plot: Path | None, **rest: Any) -> str:
    swept = source.swept or any(isinstance(value, options.Series) for value in rest.values())
    if plot:
        from verifier.report.plot import require_plottable

        require_plottable(plot)
        if swept:
            raise InputError("--plot draws one witness, so it does not go with a sweep")
    if rest["certificate"] and swept:
        raise InputError("--certificate is about one class, so it does not go with a sweep")
    if not (output or rest["certificate"]):
        output = "."
    if swept and output:
        output += "/"

    def call(cls: ConceptClass, **settings: Any) -> Result:
        result = api.dimension(name, cls, output=output, **settings)
        if plot and result.witness is None:
            click.echo(f"there is no witness to draw, so {plot} was not written", err=True)
        elif plot:
            result.plot(plot)
        return result

    return running.run(source, call, {"dimension": name}, **rest)


def _no_pseudo_cube(source: Source, size: int | None, **rest: Any) -> str:
    if size is None:
        raise InputError("--size is required: the number of points that carry no pseudo-cube")
    return _decide("ds", source, below=size, **rest)


pseudo_cube = source_group(
    "pseudo-cube",
    "Claim that no K points carry a pseudo-cube, which is to say that the DS dimension is below K.",
    "pseudo-cube hexagon --size 3",
    [*FILES, *running.RUN],
    _no_pseudo_cube,
    [click.Option(["--size"], type=click.IntRange(1, 10**6), metavar="K", help="How many points.")],
)
