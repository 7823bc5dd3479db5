import click


@click.group()
def train() -> None:
    """Train a model."""
