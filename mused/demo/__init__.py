"""The made-up school of `serve --demo`. To add to it, write a function of a `Cast` and list it in `building.SCENES`."""
