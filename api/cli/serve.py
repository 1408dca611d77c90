"""`ginsight serve`: the page and the API."""

from pathlib import Path
from typing import Annotated

import typer

DataOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where games and photos are kept.", show_default="your data folder"),
]


def serve(
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network in, by QR code.")] = False,
    host: Annotated[
        str | None, typer.Option(metavar="H", help="Listen on this address only.", show_default=False)
    ] = None,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8000,
    data: DataOption = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Also answer to this host name. May be repeated.", show_default=False
        ),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ORIGIN",
            help="Let your own web app at this address call the API. May be repeated.",
            show_default=False,
        ),
    ] = None,
    require_key: Annotated[
        bool, typer.Option("--require-key", help="Ask for the key even to score cards or a photo.")
    ] = False,
    open_page: Annotated[
        bool, typer.Option("--open", help="Open the page in this computer's browser.")
    ] = False,
    reset_key: Annotated[
        bool, typer.Option("--reset-key", help="Make a new key: every device needs the new link.")
    ] = False,
    https: Annotated[
        bool, typer.Option("--https", help="Use HTTPS, which a phone's live view needs.")
    ] = False,
    cert: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your own PEM certificate; implies --https.", show_default=False),
    ] = None,
    cert_key: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Its private key, if in a file of its own.", show_default=False),
    ] = None,
) -> None:
    """Serve the page and the API, to this laptop alone unless told otherwise."""
    if cert_key and not cert:
        raise typer.BadParameter("it goes with --cert.", param_hint="--cert-key")
    from ginsight.api.folder import data_folder
    from ginsight.api.server.certificate import Certificate
    from ginsight.api.server.start import start

    start(
        data_folder(data),
        host=host or ("0.0.0.0" if lan else "127.0.0.1"),
        port=port,
        lan=lan,
        names=allow_host or [],
        apps=allow_origin or [],
        require_key=require_key,
        open_page=open_page,
        new_key=reset_key,
        https=https,
        certificate=Certificate(cert, cert_key) if cert else None,
    )
