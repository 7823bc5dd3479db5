import gc
import os
import signal
import socket
import ssl
import sys
import threading
import time
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

import click

from mused.data_folder import DEFAULT_PORT, data_folder, remember_url

pem_file = click.Path(exists=True, dir_okay=False, path_type=Path)
heartbeat_option = click.option(
    "--heartbeat",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A file to touch every few seconds while all is well, for a health check.",
)


@click.command()
@click.option("--port", type=click.IntRange(1, 65534), default=DEFAULT_PORT, show_default=True)
@click.option("--lan", is_flag=True, help="Serve HTTPS to the local network, with a help page on the next port.")
@click.option("--cert", type=pem_file, help="The school's own certificate, in place of a self-signed one.")
@click.option("--key", type=pem_file, help="Its private key.")
@click.option("--host", default="127.0.0.1", help="The address to listen on, behind a proxy that adds HTTPS.")
@click.option("--workers/--no-workers", default=True, help="Whether to start the workers and the sweeper too.")
@click.option(
    "--quick-workers",
    type=click.IntRange(1, 64),
    envvar="MUSED_QUICK_WORKERS",
    help="How many takes and searches to work on at once.  [default: half the cores, at most 3]",
)
@click.option("--demo", is_flag=True, help="Serve a made-up school, from a data folder of its own.")
def serve(
    port: int,
    lan: bool,
    cert: Path | None,
    key: Path | None,
    host: str,
    workers: bool,
    quick_workers: int | None,
    demo: bool,
) -> None:
    """Run MusEd until Ctrl+C."""
    import uvicorn
    from django.conf import settings

    from apps.jobs.scratch import own_scratch_folder
    from mused.demo.folder import enter_demo_folder, print_logins
    from mused.demo.starting import build_demo_once
    from mused.server import lan as network
    from mused.server.pool import checked_connections
    from mused.server.workers import supervised_workers, usual_quick_workers
    from mused.startup import prepare

    _check_certificate(cert, key)
    if demo:
        enter_demo_folder()
    addresses = network.lan_addresses() if lan else []
    own_name = next(iter(addresses), "localhost")
    help_url = f"http://{own_name}:{port + 1}"
    if lan:
        os.environ["MUSED_HELP_PAGE_URL"] = "" if cert else help_url
        host, cert = "0.0.0.0", cert or network.self_signed_certificate(addresses)
        os.environ["MUSED_HOSTS"] = ",".join([*addresses, os.environ.get("MUSED_HOSTS", "")])
    url = os.environ["MUSED_URL"] = os.environ.get("MUSED_URL") or f"http{'s' if cert else ''}://{own_name}:{port}"

    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the stack below unwinds
    with ExitStack() as stack:
        listener = stack.enter_context(_listen(host, port))
        stack.enter_context(own_scratch_folder())
        prepare()
        if demo:
            build_demo_once()
        remember_url(url)
        stack.enter_context(checked_connections())
        if workers:
            stack.enter_context(supervised_workers(port=port, quick_workers=quick_workers or usual_quick_workers()))
        config = uvicorn.Config(
            "mused.asgi:application",
            ssl_certfile=cert,
            ssl_keyfile=key,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            timeout_keep_alive=130,  # Past a proxy's two minutes, so that it never sends on a closing connection.
            timeout_graceful_shutdown=2,
        )
        config.load()
        if lan:
            stack.enter_context(network.help_page(stack.enter_context(_listen(host, port + 1)), app_url=url))
            _print_qr_code(help_url, other_addresses=addresses[1:])
        import_module(settings.ROOT_URLCONF)
        gc.freeze()  # Else each full collection walks all of Django again, and stalls a request for 50 ms.
        _print_welcome(url)
        if demo:
            print_logins()
        try:
            uvicorn.Server(config).run([listener])
        except KeyboardInterrupt:
            click.echo("MusEd has stopped.")


@click.command()
@click.argument("lane", type=click.Choice(["quick", "slow"]))
@heartbeat_option
def worker(lane: str, heartbeat: Path | None) -> None:
    """Run one more worker, beside those that `serve` starts."""
    from mused.startup import open_database, open_storage

    open_database()
    open_storage()
    from mused.server.joining import can_get_work, joined
    from mused.server.workers import LOOK_INTERVAL, work

    name = f"{lane}@{socket.gethostname()}/{os.getpid()}"
    with joined(chore=lambda: bool(heartbeat) and can_get_work(name), heartbeat=heartbeat):
        work(lane, name=name, idle=lambda: time.sleep(LOOK_INTERVAL.total_seconds()))


@click.command()
@heartbeat_option
def sweeper(heartbeat: Path | None) -> None:
    """Give the jobs of dead workers to live ones. `serve` does this too, except with --no-workers."""
    from mused.startup import open_database, open_storage

    open_database()
    open_storage()
    from apps.jobs.services import sweep
    from mused.server.joining import joined
    from mused.server.pool import checked_connections

    def chore() -> bool:
        sweep()
        return True

    with joined(chore=chore, heartbeat=heartbeat), checked_connections():
        threading.Event().wait()


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise click.ClickException(
            f"Port {port} cannot be used: {error.strerror}. Choose another with --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer's body waits 40 ms for an ACK
    return listener


def _check_certificate(cert: Path | None, key: Path | None) -> None:
    if key and not cert:
        raise click.UsageError("--key needs --cert.")
    if cert:
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key)
        except ssl.SSLError as error:
            raise click.UsageError("--cert and --key must be a PEM certificate and its own private key.") from error


def _print_qr_code(help_url: str, *, other_addresses: list[str]) -> None:
    import segno

    click.echo(f"\nPhones on this network scan this code, or open {help_url}\n同一网络中的手机请扫码：")
    segno.make(help_url, micro=False).terminal(compact=True)
    if other_addresses:
        click.echo(f"This computer also has the addresses {', '.join(other_addresses)}.")


def _print_welcome(url: str) -> None:
    from apps.accounts.selectors import needs_setup
    from apps.accounts.services import make_link

    click.echo(f"\nMusEd is running at {url}\nIts data is in {data_folder()}\nCtrl+C stops it.\n")
    if needs_setup():
        click.echo(
            "Open this link to create the administrator. It works once.\n请打开此链接创建管理员（仅可使用一次）：\n"
        )
        click.secho(f"    {make_link(None)}\n", bold=True)
