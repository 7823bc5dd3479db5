import click

from mused.cli.output import ending_on_error


@click.command("reset-password")
@click.argument("username")
def reset_password(username: str) -> None:
    """Print a one-time link with which a user sets a new password."""
    from mused.startup import prepare

    prepare()
    from apps.accounts.models import User
    from apps.accounts.selectors import administrators
    from apps.accounts.services import make_link

    username = click.format_filename(username)  # Under an ASCII locale, a Chinese name arrives as stray bytes.
    user = User.objects.filter(username=User.normalize_username(username)).first()
    if user is None:
        names = ", ".join(administrators().values_list("username", flat=True))
        hint = f"The administrators are: {names}." if names else "`serve` prints a link that creates the first one."
        raise click.ClickException(f"There is no user {username}. {hint}")
    with ending_on_error():
        click.echo(make_link(user))
